---
# Takes a node out of the cluster, even if its machine is dead: ansible-playbook -i inventory.yml remove.yml -e node=NAME

- name: Reach the control nodes, and the node if it is alive
  hosts: control:compute
  gather_facts: false
  ignore_unreachable: true
  tasks:
    - name: Note which machine is meant
      ansible.builtin.group_by:
        key: leaving
      when: node | default('') in [inventory_hostname, node_name]
      changed_when: false

    - name: Leave the other compute nodes alone
      ansible.builtin.meta: end_host
      when: group_names | intersect(['control', 'leaving']) | length == 0

    - name: Find where each answers
      ansible.builtin.import_tasks: tasks/reach.yml

    - name: Note those that answer
      ansible.builtin.group_by:
        key: answering
      when: second_try is not unreachable
      changed_when: false

- name: Look at the machines
  hosts: answering
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  tasks:
    - name: Survey
      ansible.builtin.import_tasks: tasks/survey.yml

- name: Remove the node, from a control node that stays
  hosts: control
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars_files: settings.yml
  vars:
    staying: "{{ joined_control | reject('in', groups.leaving) | list }}"
    alive: "{{ groups.leaving | intersect(groups.answering) }}"
    machine: "{{ hostvars[groups.leaving | first] if groups.leaving else {} }}"
    # The model may have renamed it since it joined.
    leaving_name: "{{ machine.ansible_facts.ansible_local.cluster_model.fixed.name | default(machine.node_name) | default(node) | string }}"
    leaving_address: "{{ machine.ansible_facts.ansible_local.cluster_model.fixed.address | default(machine.node_address) | default('') }}"
  tasks:
    - name: Require a node's name, and a control node that stays
      ansible.builtin.assert:
        that: item.holds
        fail_msg: "{{ item.otherwise }}"
        quiet: true
      when: inventory_hostname == ansible_play_hosts | first
      loop_control:
        label: "{{ item.about }}"
      loop:
        - about: name
          holds: "{{ node | default('') | string is match('[A-Za-z0-9][A-Za-z0-9._-]*$') }}"
          otherwise: Name one node, with -e node=NAME.
        - about: control node
          holds: "{{ staying | length > 0 }}"
          otherwise: No other control node answers and is in the cluster, so nothing would be left of it. See restore.yml.

    - name: Remove
      ansible.builtin.include_tasks: tasks/remove.yml
      when: inventory_hostname == staying | first
