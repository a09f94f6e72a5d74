---
# A machine may answer at one address before netplan has run, and at another after.

- name: Prefer the address that the machine keeps
  ansible.builtin.set_fact:
    ansible_host: "{{ ssh_addresses | first }}"

- name: Try that address
  ansible.builtin.wait_for_connection:
    timeout: "{{ patience | default(10) }}"
  register: first_try
  check_mode: false
  failed_when: false

- name: Fall back to the address that it came with
  when: first_try.msg is defined
  block:
    - name: Take that address
      ansible.builtin.set_fact:
        ansible_host: "{{ ssh_addresses | last }}"

    - name: Require an answer
      ansible.builtin.ping:
      become: false
      register: second_try
