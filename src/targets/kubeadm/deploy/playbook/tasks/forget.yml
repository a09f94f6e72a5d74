---
- name: Require a control node that is in the cluster
  ansible.builtin.assert:
    that: joined_control | length > 0
    fail_msg: There is no cluster to join, because the first control node failed above.
    quiet: true

- name: Require that no control node is missing, before another joins
  ansible.builtin.assert:
    that: missing | length == 0
    fail_msg: etcd takes no new member while one is down, and {{ missing | join(', ') }} failed, did not answer or was left out.
    quiet: true
  vars:
    missing: "{{ groups.control | difference(groups.joined + ansible_play_hosts) }}"
  when: is_control

- name: Require that no other machine is serving under this name
  ansible.builtin.command: >-
    {{ kubectl }} get node {{ node_name }} --ignore-not-found --output
    'jsonpath={.status.conditions[?(@.type=="Ready")].status} {.status.addresses[?(@.type=="InternalIP")].address}'
  delegate_to: "{{ sponsor }}"
  # A snapshot's Nodes count as Ready for a while.
  when: job | default('') != 'restore'
  register: namesake
  until: namesake.rc == 0
  retries: 6
  changed_when: false

- name: Refuse to take its place
  ansible.builtin.fail:
    msg: A node {{ node_name }} is Ready at {{ seen[1:] | join(' and ') }}. Take it out with remove.yml first.
  vars:
    seen: "{{ (namesake.stdout | default('')).split() }}"
  when: seen[:1] == ['True'] and node_address not in seen

# etcd takes no new member while one is missing, and a machine that has lost its data cannot be the one it was.
- name: Remove the etcd member that is left if the machine was reinstalled
  ansible.builtin.import_tasks: remove-member.yml
  when: etcd_is_local and is_control
  delegate_to: "{{ sponsor }}"
  vars:
    leaving_name: "{{ node_name }}"
    leaving_address: "{{ node_address }}"

- name: Remove the Node that is left if the machine was reinstalled
  ansible.builtin.command: "{{ kubectl }} delete node {{ node_name }} --ignore-not-found"
  delegate_to: "{{ sponsor }}"
  register: deletion
  until: deletion.rc == 0
  retries: 6
  changed_when: deletion.stdout != ''
