---
# Takes the cluster to the model's version of Kubernetes: ansible-playbook -i inventory.yml upgrade.yml

- name: Reach the machines
  hosts: control:compute
  gather_facts: false
  tasks:
    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml

- name: Check the machines, and take a backup
  hosts: control:compute
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  vars:
    job: upgrade
  vars_prompt:
    - name: backup_passphrase
      prompt: A passphrase for the backup
      confirm: true
      unsafe: true
  tasks:
    - name: Check
      ansible.builtin.import_tasks: tasks/check.yml
    - name: Plan
      ansible.builtin.import_tasks: tasks/plan.yml
    - name: Back up
      ansible.builtin.import_tasks: tasks/backup.yml

- name: Upgrade the control plane, one node at a time
  hosts: control:&joined
  become: true
  gather_facts: false
  serial: 1
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Leave a check at that, and skip what an earlier run has upgraded
      ansible.builtin.meta: end_host
      when: ansible_check_mode or 'version' not in changes

    - name: Require that the others can stand in
      ansible.builtin.import_tasks: tasks/others-serve.yml
    - name: Note what is to be done
      ansible.builtin.import_tasks: tasks/note.yml
      vars:
        pending: "{{ changes }}"
    - name: Upgrade
      ansible.builtin.import_tasks: tasks/upgrade.yml
    - name: Wait
      ansible.builtin.import_tasks: tasks/come-back.yml

- name: Drain each node and upgrade its kubelet, and apply the rest of the model
  ansible.builtin.import_playbook: site.yml
  vars:
    job: upgrade
