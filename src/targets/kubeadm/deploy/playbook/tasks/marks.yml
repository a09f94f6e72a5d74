---
# A kubelet may not give itself a role, and sets its other labels and its taints only when it first registers.
- name: Set the node's labels and taints, and remove those that have left the model
  ansible.builtin.shell: |
    set -e
    {% if marks.labels or gone_labels %}
    {{ kubectl }} label --overwrite node {{ node_name }} {{ (marks.labels + gone_labels) | map('quote') | join(' ') }}
    {% endif %}
    {% for taint in marks.taints %}
    {{ kubectl }} taint --overwrite node {{ node_name }} -- {{ (taint.key ~ '=' ~ taint.value | default('') ~ ':' ~ taint.effect) | quote }}
    {% endfor %}
    {% for taint in old.taints if not marks.taints | selectattr('key', 'eq', taint.key) | selectattr('effect', 'eq', taint.effect) | list %}
    said=$({{ kubectl }} taint node {{ node_name }} -- {{ (taint.key ~ ':' ~ taint.effect ~ '-') | quote }} 2>&1) || [[ $said = *taint*'not found'* ]]
    {% endfor %}
  args:
    executable: /bin/bash
  vars:
    old: "{{ last_run.marks | default(marks) }}"
    gone_labels: "{{ old.labels | map('regex_replace', '=.*', '-') | difference(marks.labels | map('regex_replace', '=.*', '-')) }}"
  when: (marks.labels + marks.taints + old.labels + old.taints) | length > 0
  delegate_to: "{{ sponsor }}"
  register: marking
  until: marking.rc == 0
  retries: 12
  changed_when: true
