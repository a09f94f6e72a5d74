---
# What is `pending` is noted before it is begun, so that the next run finishes it if this one fails.
- name: Note what the machine was given, and what is pending
  ansible.builtin.copy:
    dest: "{{ note_file }}"
    content: "{{ note | to_nice_json }}"
    mode: "0644"
  diff: false
  vars:
    note:
      fixed: "{{ fixed }}"
      socket: "{{ registration.criSocket }}"
      paths: "{{ node_paths | union(last_run.paths | default([]) if pending else []) | sort }}"
      secrets: "{{ secret_paths }}"
      marks: "{{ last_run.marks | default(marks) if pending else marks }}"
      pending: "{{ pending }}"
      was_ready: "{{ pending | length > 0 and must_be_ready }}"
