---
- name: Clear what kubeadm left when it failed
  ansible.builtin.include_tasks: reset.yml
  when: has_traces

- name: Put the files in place
  ansible.builtin.import_tasks: files.yml

- name: Start the services
  ansible.builtin.import_tasks: services.yml

- name: Have the kubelet start at boot
  ansible.builtin.systemd_service:
    name: kubelet
    enabled: true

- name: Note what the machine was given
  ansible.builtin.import_tasks: note.yml
  vars:
    pending: [marks]
