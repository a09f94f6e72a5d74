---
# Builds the cluster anew from a backup: ansible-playbook -i inventory.yml restore.yml -e backup=FILE

- name: Reach the machines
  hosts: control:compute
  gather_facts: false
  tasks:
    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml

- name: Open the backup, and then clear the control nodes
  hosts: control:compute
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  vars:
    job: restore
  vars_prompt:
    - name: backup_passphrase
      prompt: The backup's passphrase
      unsafe: true
  tasks:
    - name: Check
      ansible.builtin.import_tasks: tasks/check.yml

    - name: Read which authority the compute nodes trust
      ansible.builtin.slurp:
        src: /etc/kubernetes/pki/ca.crt
      when: "'joined' in group_names"
      register: trusted

    - name: Open the backup
      ansible.builtin.include_tasks: tasks/open-backup.yml
      when: inventory_hostname == groups.control[0]

    - name: Clear the machine
      ansible.builtin.include_tasks: tasks/reset.yml
      when: has_traces and 'joined' not in group_names and hostvars[groups.control[0]].staging is changed

    # A kubelet registers only when it starts, and the backup may be older than its node.
    - name: Have the kubelets that stay restarted
      ansible.builtin.file:
        path: "{{ kubelet_settings }}"
        state: absent
      when: "'joined' in group_names"

- name: Start the first control node from the backup, and join the others
  ansible.builtin.import_playbook: site.yml
  vars:
    job: restore
