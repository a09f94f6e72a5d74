---
- name: Read the kubeconfig
  ansible.builtin.slurp:
    src: /etc/kubernetes/admin.conf
  register: kubeconfig
  no_log: true

- name: Save it beside the playbook
  ansible.builtin.copy:
    dest: "{{ playbook_dir }}/kubeconfig"
    content: "{{ kubeconfig.content | b64decode | regex_replace('server: https://.*', 'server: https://' ~ admin_endpoint) }}"
    mode: "0600"
  delegate_to: localhost
  become: false
  no_log: true
  diff: false
