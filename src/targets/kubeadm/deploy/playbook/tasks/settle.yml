---
- name: Note that the node is in the cluster
  ansible.builtin.group_by:
    key: joined

- name: Label the node
  ansible.builtin.import_tasks: marks.yml

- name: Wait for the control plane
  ansible.builtin.include_tasks: come-back.yml
  when: is_control

- name: Note that nothing is pending
  ansible.builtin.import_tasks: note.yml
  vars:
    pending: []
