---
# Saves etcd's snapshot, the authorities and the key of the Secrets, encrypted: ansible-playbook -i inventory.yml backup.yml

- name: Reach the control nodes
  hosts: control
  gather_facts: false
  tasks:
    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml

- name: Take a backup, on one control node
  hosts: control
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  vars_prompt:
    - name: backup_passphrase
      prompt: A passphrase for the backup
      confirm: true
      unsafe: true
  tasks:
    - name: Survey
      ansible.builtin.import_tasks: tasks/survey.yml

    - name: Back up
      ansible.builtin.import_tasks: tasks/backup.yml
