---
- name: Require a cluster, and a passphrase
  ansible.builtin.assert:
    that:
      - joined_control | length > 0
      - ansible_check_mode or backup_passphrase | string is match('.{12,}$')
    fail_msg: >-
      {{ 'The passphrase must be one line of at least 12 characters. Type it, or set backup_passphrase in a vault.'
      if joined_control else 'No control node that answers is in a cluster.' }}
    quiet: true
  when: inventory_hostname == ansible_play_hosts | first

- name: Back up
  when: inventory_hostname == sponsor
  vars:
    folder: "{{ backup_folder | expanduser | realpath }}"
  block:
    - name: Require a folder outside any model or export
      ansible.builtin.shell: |
        folder={{ folder | quote }}
        while [ "$folder" != / ]; do
          if [ -e "$folder/classes/cluster" ] || { [ -e "$folder/inventory.yml" ] && [ -e "$folder/restore.yml" ]; }; then
            echo "A backup must not lie in $folder, which is a model or an export. Set backup_folder to another place." >&2
            exit 1
          fi
          folder=$(dirname "$folder")
        done
      delegate_to: localhost
      become: false
      changed_when: false
      check_mode: false

    - name: Name the backup
      ansible.builtin.set_fact:
        backup_file: "{{ folder }}/{{ cluster_name }}-{{ now(utc=true, fmt='%Y%m%dT%H%M%SZ') }}-v{{ versions | last }}.tar.gpg"

    - name: Take it
      ansible.builtin.include_tasks: take-backup.yml
      when: not ansible_check_mode

    - name: Say where it is
      ansible.builtin.debug:
        msg: >-
          The backup {{ 'would be' if ansible_check_mode else 'is' }} {{ backup_file }}
          {{ '' if etcd_is_local else '(only the keys: take a snapshot of the external etcd yourself)' }}
      changed_when: ansible_check_mode
