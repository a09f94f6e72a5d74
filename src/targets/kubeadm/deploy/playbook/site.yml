---
# Deploys the cluster, and later makes it follow the model: ansible-playbook -i inventory.yml site.yml

- name: Reach the machines
  tags: check
  hosts: control:compute
  gather_facts: false
  tasks:
    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml

- name: Check the machines, and change nothing unless all are fit
  tags: check
  hosts: control:compute
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Check
      ansible.builtin.import_tasks: tasks/check.yml
    - name: Plan
      ansible.builtin.import_tasks: tasks/plan.yml

    - name: Say what will be done
      ansible.builtin.debug:
        msg: "{{ changes if 'joined' in group_names else 'It will be set up, and join the cluster.' }}"
      when: changes | length > 0
      changed_when: ansible_check_mode

    - name: Show how the files differ
      ansible.builtin.include_tasks: tasks/files.yml
      when: ansible_check_mode and ansible_diff_mode and 'joined' in group_names

    # The plays below take their machines from these groups, so that a check leaves all of them alone.
    - name: Note the machines that have something to do
      ansible.builtin.group_by:
        key: "{{ 'changing' if 'joined' in group_names else 'joining' }}"
      when: changes | length > 0 and not ansible_check_mode
      changed_when: false

- name: Set up the network of new machines, on one before the others
  hosts: joining
  become: true
  gather_facts: false
  serial: [1, 100%]
  vars_files: settings.yml
  tasks:
    - name: Set up the network
      ansible.builtin.include_tasks: tasks/network.yml
      when: netplan_file in node_files

- name: Install the programs on new machines
  hosts: joining
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Install
      ansible.builtin.import_tasks: tasks/packages.yml

- name: Start the cluster, if there is none
  hosts: control[0]:&joining
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Initialise
      ansible.builtin.include_tasks: tasks/init.yml
      when: joined_control | length == 0

- name: Forget what reinstalled machines were before
  hosts: joining:!joined
  become: true
  gather_facts: false
  vars_files: settings.yml
  tasks:
    - name: Forget
      ansible.builtin.import_tasks: tasks/forget.yml

- name: Update what the cluster keeps for all nodes, from one control node
  hosts: control:&joined
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Upload
      ansible.builtin.include_tasks: tasks/upload.yml
      # A lone control node may first need its change, to serve again.
      when: inventory_hostname == sponsor and (groups.control | length > 1 or 'changing' not in group_names)

- name: Change the control nodes, one at a time
  hosts: control:&changing
  become: true
  gather_facts: false
  serial: 1
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Change
      ansible.builtin.import_tasks: tasks/change.yml

- name: Join the new control nodes, one at a time
  hosts: control:&joining:!joined
  become: true
  gather_facts: false
  serial: 1
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Join
      ansible.builtin.import_tasks: tasks/join.yml

- name: Change the compute nodes, one before the others
  hosts: compute:&changing
  become: true
  gather_facts: false
  serial: [1, "{{ compute_batch }}"]
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Change
      ansible.builtin.import_tasks: tasks/change.yml

- name: Join the new compute nodes
  hosts: compute:&joining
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
    - name: Finish
      ansible.builtin.include_tasks: tasks/finish.yml
      when: inventory_hostname == sponsor and not ansible_check_mode
