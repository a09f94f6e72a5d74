---
- name: Ask the members of etcd that stay how they are
  ansible.builtin.shell: |
    set -o pipefail -e
    {{ etcdctl }} --endpoints localhost:2379 member list |
      while IFS=', ' read -r id state name peer client rest; do
        if [ "$name" = {{ leaving_name | quote }} ]; then echo leaving
        elif {{ etcdctl }} --endpoints "$client" endpoint health &> /dev/null; then echo "$name is up"
        else echo "$name is down"; fi
      done
  args:
    executable: /bin/bash
  when: etcd_is_local
  register: members
  check_mode: false
  changed_when: false
  failed_when: false

- name: Require that etcd keeps its quorum
  ansible.builtin.assert:
    that: others | select('search', 'is up$') | list | length * 2 > others | length
    fail_msg: >-
      {{ 'etcd would lose its quorum without ' ~ leaving_name ~ ': ' ~ others | join(', ') ~ '. First mend or remove what is down.' if members.rc == 0
      else 'etcd does not answer on ' ~ node_name ~ ', and may have no quorum. Bring back most of the control nodes, or use restore.yml.' }}
    quiet: true
  when: etcd_is_local
  vars:
    others: "{{ members.stdout_lines | reject('eq', 'leaving') | list }}"

- name: Look for the Node
  ansible.builtin.command: >-
    {{ kubectl }} get node {{ leaving_name }} --ignore-not-found
    --output 'jsonpath=Ready={.status.conditions[?(@.type=="Ready")].status}'
  register: readiness
  until: readiness.rc == 0
  retries: 6
  check_mode: false
  changed_when: false

- name: Require a node that is known, and that is either within reach or off
  ansible.builtin.assert:
    that: item.holds
    fail_msg: "{{ item.otherwise }}"
    quiet: true
  loop_control:
    label: "{{ item.about }}"
  loop:
    - about: known
      holds: "{{ groups.leaving | length > 0 or readiness.stdout != '' or 'leaving' in members.stdout_lines | default([]) }}"
      otherwise: Neither the cluster nor the inventory has a node {{ leaving_name }}.
    - about: within reach or off
      holds: "{{ alive | length > 0 or readiness.stdout != 'Ready=True' }}"
      otherwise: >-
        {{ leaving_name }} is Ready, but does not answer SSH or has left the inventory, so it would keep its keys and come back.
        Use an export that still has it, or switch it off and wait a minute.

- name: Have it confirmed
  ansible.builtin.import_tasks: confirm.yml
  vars:
    word: "{{ node }}"
    consequence: >-
      {{ leaving_name }} will leave the cluster.
      {{ 'Its pods will be evicted, and its keys and etcd data deleted.' if alive else 'Its machine does not answer: wipe it before it runs again.' }}

- name: Take it out
  when: not ansible_check_mode
  block:
    - name: Drain the node
      ansible.builtin.command: "{{ kubectl }} drain {{ leaving_name }} {{ drain_options }}"
      when: readiness.stdout == 'Ready=True'
      changed_when: true

    - name: Remove its member of etcd
      ansible.builtin.import_tasks: remove-member.yml
      when: etcd_is_local

    - name: Clear its machine
      ansible.builtin.include_tasks:
        file: reset.yml
        apply:
          delegate_to: "{{ alive | first }}"
      when: alive | length > 0 and machine.has_traces
      vars:
        last_run: "{{ machine.ansible_facts.ansible_local.cluster_model | default({}) }}"
        keeps_nothing: true

    - name: Delete its Node
      ansible.builtin.command: "{{ kubectl }} delete node {{ leaving_name }} --ignore-not-found"
      register: deletion
      until: deletion.rc == 0
      retries: 6
      changed_when: deletion.stdout != ''

    - name: Say what is left to do
      ansible.builtin.debug:
        msg: To replace {{ leaving_name }}, reinstall it and run site.yml. To do without it, remove it from the model, export, and run site.yml.
