---
- name: Turn swap off
  when: not node_allows_swap and kubelet_settings in changes
  block:
    - name: Turn swap off now
      ansible.builtin.command: swapoff --all --verbose
      register: swapoff
      changed_when: swapoff.stdout != ''

    - name: Keep swap off after a reboot
      ansible.builtin.systemd_service:
        name: swap.target
        masked: true

- name: Set the hostname
  ansible.builtin.command: hostname --file /etc/hostname
  when: ansible_facts.nodename != node_name
  changed_when: true

- name: Have the services read what changed
  ansible.builtin.systemd_service:
    name: "{{ item.name }}"
    state: "{{ 'stopped' if is_unused else item.then }}"
    enabled: "{{ not is_unused if 'runs' in item else omit }}"
    daemon_reload: true
  vars:
    is_unused: "{{ 'stops_without_files' in item and not node_files | select('match', item.reads) | list }}"
  when: item.name in changes or changes | select('match', item.reads) | list | length > 0
  loop: "{{ services }}"
  loop_control:
    label: "{{ item.name }}"
