---
- name: Check the machines
  hosts: control:compute
  become: true
  any_errors_fatal: true
  tasks:
    - name: Require the network cards that the model names
      ansible.builtin.assert:
        that: node_nics is subset(ansible_facts.interfaces)
        fail_msg: The model names {{ node_nics | join(', ') }}, and the machine has {{ ansible_facts.interfaces | join(', ') }}.
