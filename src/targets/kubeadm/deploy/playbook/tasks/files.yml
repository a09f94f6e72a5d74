---
# `only`, where it is given, is a pattern for the paths to take now.

- name: Copy the node's files
  ansible.builtin.copy:
    src: nodes/{{ inventory_hostname }}{{ item }}
    dest: "{{ item | dirname }}/"
    owner: root
    group: root
    mode: "{{ '0600' if item is match('/etc/(kubernetes|netplan)/') else '0755' if item is match('/etc/keepalived/check-|' ~ proxied_python) else '0644' }}"
    directory_mode: "0755"
  # network.yml puts netplan's file in place, and a check shows it here.
  loop: "{{ node_files | select('in', changes) | select('match', only | default('/')) | reject('eq', '' if ansible_check_mode else netplan_file) | list }}"

- name: Write the settings that each part follows
  ansible.builtin.copy:
    dest: "{{ item }}"
    content: "{{ settings_files[item] }}"
    mode: "0600"
  loop: "{{ settings_files | select('in', changes) | select('match', only | default('/')) | list }}"

- name: Make the folders for the files that hold passwords
  ansible.builtin.file:
    path: "{{ item | dirname }}"
    state: directory
    mode: go-w
  loop: "{{ secret_paths | select('in', changes) | select('match', only | default('/')) | list }}"

- name: Write the files that hold passwords
  ansible.builtin.copy:
    dest: "{{ item }}"
    content: "{{ (secret_files | selectattr('path', 'eq', item) | first).content }}"
    mode: "0600"
  loop: "{{ secret_paths | select('in', changes) | select('match', only | default('/')) | list }}"
  no_log: true
  diff: false

# The API server's files go later, once it has started without them.
# A machine with no note yet may have apt's settings from a run that failed.
- name: Remove the files that have left the model
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: >-
    {{ last_run.paths | default(apt_files) | difference(node_paths + [netplan_file])
    | select('match', only | default('/')) | reject('match', api_server_folder) | list }}

- name: Update the trust store
  ansible.builtin.command: update-ca-certificates --fresh
  when: authority_file in changes
  changed_when: true
