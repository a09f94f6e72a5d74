---
- name: Turn swap off
  when: not node_allows_swap
  block:
    - name: Turn swap off now
      ansible.builtin.command: swapoff --all --verbose
      register: swapoff
      changed_when: swapoff.stdout != ''

    - name: Keep swap off after a reboot
      ansible.builtin.systemd_service:
        name: swap.target
        masked: true

- name: Copy the node's files
  ansible.builtin.copy:
    src: nodes/{{ inventory_hostname }}{{ item }}
    dest: "{{ item | dirname }}/"
    owner: root
    group: root
    mode: "{{ '0600' if item is match('/etc/kubernetes/') else '0755' if item is match('/etc/keepalived/check-') else '0644' }}"
    directory_mode: "0755"
  loop: "{{ node_files | reject('eq', netplan_file) | list }}"
  register: copied

- name: Remove the files that have left the model
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: "{{ last_run.files | default([]) | difference(node_files + [netplan_file]) }}"
  register: removed

- name: Make the folders for the kubelet and for the playbook's note
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: go-w
  loop: [/etc/ansible/facts.d, /var/lib/kubelet]

- name: Give the kubelet the registries' passwords
  ansible.builtin.copy:
    dest: "{{ logins_file }}"
    content: "{{ {'auths': dict(node_registry_logins | map(attribute='registry') | zip(entries))} | to_json }}"
    mode: "0600"
  vars:
    passwords: "{{ query('vars', *node_registry_logins | map(attribute='variable')) }}"
    pairs: "{{ node_registry_logins | map(attribute='username') | zip(passwords) | map('join', ':') | map('b64encode') | list }}"
    entries: "{{ pairs | map('regex_replace', '^(.+)$', '{\"auth\": \"\\1\"}') | map('from_json') | list }}"
  when: node_registry_logins | length > 0
  no_log: true
  diff: false

- name: Remove the passwords that have left the model
  ansible.builtin.file:
    path: "{{ logins_file }}"
    state: absent
  when: node_registry_logins | length == 0 and last_run.has_logins | default(false)

- name: Set the hostname
  ansible.builtin.command: hostname --file /etc/hostname
  when: ansible_facts.nodename != node_name
  changed_when: true

- name: Act on the files that changed
  vars:
    changed_files: "{{ (copied.results + removed.results) | select('changed') | map(attribute='item') | list }}"
  block:
    - name: Start the services, and have them read what changed
      ansible.builtin.systemd_service:
        name: "{{ item.name }}"
        state: "{{ item.then if has_changed else 'started' }}"
        enabled: "{{ item.enabled | default(omit) }}"
        daemon_reload: "{{ has_changed }}"
      vars:
        has_changed: "{{ changed_files | select('match', item.reads) | list | length > 0 }}"
      when: has_changed or (item.enabled is defined and node_files | select('match', item.reads) | list | length > 0)
      throttle: "{{ 1 if 'joined' in group_names else 0 }}"
      loop_control:
        label: "{{ item.name }}"
      loop:
        - { name: systemd-modules-load, reads: /etc/modules-load.d/, then: restarted }
        - { name: systemd-sysctl, reads: /etc/sysctl.d/, then: restarted }
        - { name: systemd-timesyncd, reads: /etc/systemd/timesyncd, then: restarted, enabled: true }
        - { name: ssh, reads: /etc/ssh/sshd_config.d/, then: reloaded }
        - { name: containerd, reads: /etc/containerd/config.toml, then: restarted, enabled: true }
        - { name: docker, reads: /etc/docker/daemon.json, then: restarted, enabled: true }
        - { name: cri-docker, reads: /etc/systemd/system/cri-docker, then: restarted, enabled: true }
        - { name: haproxy, reads: /etc/haproxy/, then: reloaded, enabled: true }
        - { name: keepalived, reads: /etc/keepalived/, then: reloaded, enabled: true }

    - name: Tell of changes that a node in the cluster does not take up
      ansible.builtin.debug:
        msg: "{{ item }} has changed, and the running node does not follow it. See README.md, under Later changes."
      loop: "{{ changed_files | select('match', '/etc/kubernetes/') | list if 'joined' in group_names else [] }}"

- name: Have the kubelet start at boot
  ansible.builtin.systemd_service:
    name: kubelet
    enabled: true

- name: Note what the machine was given
  ansible.builtin.copy:
    dest: /etc/ansible/facts.d/cluster_model.fact
    content: "{{ note | to_nice_json }}"
    mode: "0644"
  vars:
    note:
      node: ["{{ node_name }}", "{{ node_address }}", "{{ node_runtime }}"]
      files: "{{ node_files }}"
      has_logins: "{{ node_registry_logins | length > 0 }}"
