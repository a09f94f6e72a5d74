---
# Deploys the cluster, and later adds nodes to it: ansible-playbook -i inventory.yml site.yml

- name: Reach the machines
  tags: check
  hosts: control:compute
  gather_facts: false
  tasks:
    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml
      vars:
        patience: 10

- name: Check the machines, and change nothing unless all are fit
  tags: check
  hosts: control:compute
  become: true
  gather_subset: [min, network]
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Check
      ansible.builtin.import_tasks: tasks/check.yml

- name: Set up the network, on one machine before the others
  hosts: control:compute
  become: true
  gather_facts: false
  serial: [1, 100%]
  vars_files: settings.yml
  tasks:
    - name: Set up the network
      ansible.builtin.import_tasks: tasks/network.yml
      when: netplan_file in node_files

- name: Prepare the machines
  hosts: control:compute
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Install the programs
      ansible.builtin.import_tasks: tasks/packages.yml
    - name: Put the files in place
      ansible.builtin.import_tasks: tasks/files.yml

- name: Start the cluster, if there is none
  hosts: control[0]
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Initialise
      ansible.builtin.import_tasks: tasks/init.yml
      when: groups.joined | length == 0

- name: Forget what reinstalled machines were before
  hosts: control:compute:!joined
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Forget
      ansible.builtin.import_tasks: tasks/forget.yml

- name: Join the new control nodes, one at a time
  hosts: control:!joined
  become: true
  gather_facts: false
  serial: 1
  vars_files: settings.yml
  tasks:
    - name: Join
      ansible.builtin.import_tasks: tasks/join.yml

- name: Join the new compute nodes
  hosts: compute:!joined
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Join
      ansible.builtin.import_tasks: tasks/join.yml

- name: Finish the cluster, from one control node
  hosts: control:&joined
  become: true
  gather_facts: false
  vars_files: settings.yml
  environment:
    KUBECONFIG: /etc/kubernetes/admin.conf
  tasks:
    - name: Leave it to the first
      ansible.builtin.meta: end_host
      when: inventory_hostname != ansible_play_hosts | first
    - name: Finish
      ansible.builtin.import_tasks: tasks/finish.yml
