---
- name: Compare the network configuration with the model's
  ansible.builtin.copy:
    src: nodes/{{ inventory_hostname }}{{ netplan_file }}
    dest: "{{ netplan_file }}"
    mode: "0600"
  check_mode: true
  register: comparison

- name: Change the network
  when: comparison is changed and not ansible_check_mode
  block:
    - name: Look for netplan and systemd-resolved
      ansible.builtin.command: ls /usr/sbin/netplan /usr/bin/resolvectl
      register: tools
      changed_when: false
      failed_when: false

    - name: Set up the proxy, the mirrors and the CA
      ansible.builtin.include_tasks: files.yml
      when: tools.rc != 0
      vars:
        only: "{{ way_out_files }}"

    - name: Install netplan and systemd-resolved
      ansible.builtin.apt:
        name: [netplan.io, systemd-resolved]
        update_cache: true
        lock_timeout: 300
      when: tools.rc != 0

    - name: Stage the configuration, and the script that applies it
      ansible.builtin.copy:
        src: "{{ item }}"
        dest: "{{ work_folder }}/"
        mode: "0600"
        directory_mode: "0700"
      loop:
        - nodes/{{ inventory_hostname }}{{ netplan_file }}
        - scripts/switch-network.sh

    - name: Apply it, to be taken back unless it is confirmed
      ansible.builtin.command: >-
        systemd-run --unit cluster-model-network --collect --property KillMode=process
        bash {{ work_folder }}/switch-network.sh {{ work_folder }}/{{ netplan_file | basename }}
        {{ netplan_file }} {{ network_rollback_seconds | int }}
      changed_when: true

    - name: Let it take effect
      ansible.builtin.wait_for:
        timeout: 10
      delegate_to: localhost
      become: false

    - name: Reach the machine anew
      ansible.builtin.import_tasks: reach.yml
      ignore_unreachable: true
      # Or else the play would end here, with no word of why.
      any_errors_fatal: false
      vars:
        patience: "{{ network_rollback_seconds | int // 3 }}"

    - name: Confirm the change
      ansible.builtin.command: mv /run/cluster-model/waiting /run/cluster-model/confirmed
      register: confirmation
      until: confirmation.rc | default(0) == 0
      retries: 12
      delay: 4
      changed_when: true
      failed_when: false
      ignore_unreachable: true
      any_errors_fatal: false

    - name: Require that the change holds
      ansible.builtin.assert:
        that: confirmation.rc | default(1) == 0
        quiet: true
        fail_msg: >-
          The new network configuration was refused, or cut the machine off. The machine goes back to the old one
          within {{ network_rollback_seconds }} seconds. `journalctl -u cluster-model-network` there tells more.
