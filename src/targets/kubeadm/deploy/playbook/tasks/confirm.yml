---
- name: Say what will be done
  ansible.builtin.debug:
    msg: "{{ consequence }}"
  changed_when: ansible_check_mode

- name: Ask whether to go on
  ansible.builtin.pause:
    prompt: Type {{ word }} to go on
  register: answer
  when: confirm is not defined and not ansible_check_mode

- name: Require the confirmation
  ansible.builtin.assert:
    that: confirm | default(answer.user_input) | string == word | string
    fail_msg: Nothing was changed. To go on, type {{ word }} when asked, or add -e confirm={{ word }}.
    quiet: true
  when: not ansible_check_mode
