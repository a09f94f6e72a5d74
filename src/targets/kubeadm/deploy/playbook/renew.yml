---
# Renews the control plane's certificates, even if they have expired: ansible-playbook -i inventory.yml renew.yml

- name: Reach the control nodes
  hosts: control
  gather_facts: false
  tasks:
    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml

# On all before any restarts, since etcd has no quorum while most of its certificates have expired.
- name: Write the new certificates
  hosts: control
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Survey
      ansible.builtin.import_tasks: tasks/survey.yml

    - name: Require a cluster
      ansible.builtin.assert:
        that: joined_control | length > 0
        fail_msg: No control node that answers is in a cluster.
        quiet: true

    - name: Run kubeadm certs renew
      ansible.builtin.command: kubeadm certs renew all --config {{ control_plane_settings }}
      when: "'joined' in group_names"
      changed_when: true

- name: Restart the control plane, one node at a time
  hosts: control:&joined
  become: true
  gather_facts: false
  serial: 1
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Say what would be done
      ansible.builtin.debug:
        msg: Its certificates would be renewed, and {{ static_pods | join(', ') }} restarted.
      when: ansible_check_mode
      changed_when: true

    - name: Leave a check at that
      ansible.builtin.meta: end_host
      when: ansible_check_mode

    - name: Require that the others can stand in
      ansible.builtin.import_tasks: tasks/others-serve.yml
      when: not has_expired

    - name: Restart
      ansible.builtin.import_tasks: tasks/restart.yml
      vars:
        programs: "{{ static_pods }}"

    - name: Wait
      ansible.builtin.import_tasks: tasks/come-back.yml

    - name: Say how long the certificates last
      ansible.builtin.import_tasks: tasks/expiry.yml

    - name: Fetch the renewed kubeconfig
      ansible.builtin.import_tasks: tasks/kubeconfig.yml
      when: inventory_hostname == sponsor
