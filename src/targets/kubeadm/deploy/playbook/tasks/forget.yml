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
