---
- name: Require a backup, and a cluster that runs its own etcd
  ansible.builtin.assert:
    that: etcd_is_local and backup is defined and file is file
    fail_msg: >-
      {{ 'Name the file of a backup, with -e backup=FILE.' if etcd_is_local
      else 'This cluster uses an external etcd, which this playbook cannot restore.' }}
    quiet: true
  vars:
    file: "{{ backup | expanduser | realpath }}"

- name: Open the backup before anything is cleared
  vars:
    inbox: "{{ work_folder }}/opening"
    cleared: "{{ ansible_play_hosts | difference(groups.joined) | map('extract', hostvars) | selectattr('has_traces') | map(attribute='node_name') | sort }}"
  block:
    - name: Decrypt it, and compare it with the model
      when: not ansible_check_mode
      block:
        - name: Set up the proxy, the mirrors and the CA
          ansible.builtin.include_tasks: files.yml
          when: "'joined' not in group_names"
          vars:
            only: "{{ way_out_files }}"
            changes: "{{ node_files + secret_paths }}"
            node_paths: "{{ node_files + secret_paths }}"
            settings_files: {}

        - name: Install GnuPG
          ansible.builtin.apt:
            name: gpg
            update_cache: true
            install_recommends: false
            lock_timeout: 300

        - name: Copy the backup
          ansible.builtin.copy:
            src: "{{ backup | expanduser | realpath }}"
            dest: "{{ inbox }}/"
            mode: "0600"
            directory_mode: "0700"
          register: copied
          diff: false

        - name: Decrypt the backup
          ansible.builtin.command:
            cmd: "{{ gpg }} --status-fd 1 --yes --output {{ inbox }}/backup.tar --decrypt {{ copied.dest | quote }}"
            stdin: "{{ backup_passphrase }}"
          register: decrypting
          changed_when: true
          failed_when: false
          no_log: true

        # GnuPG also succeeds on a file that was never encrypted, which anybody could have made.
        - name: Require that it opened
          ansible.builtin.assert:
            that: decrypting.rc == 0 and '[GNUPG:] DECRYPTION_OKAY' in decrypting.stdout_lines
            fail_msg: The passphrase is wrong, or the file is damaged or no backup. Nothing was changed.
            quiet: true

        - name: Unpack and try the snapshot
          ansible.builtin.shell: set -e; tar -xf backup.tar; ./etcdutl snapshot status snapshot.db >&2; cat cluster.json
          args:
            chdir: "{{ inbox }}"
          register: unpacking
          changed_when: true

        - name: Require a backup of the model's cluster
          ansible.builtin.assert:
            that: not faults and saved.version.split('.')[:2] == kubernetes_version.split('.')[:2]
            fail_msg: >-
              {{ 'The backup differs from the model in this: ' ~ faults | map('extract', fixed_labels) | join('; ') ~ '.' if faults
              else 'The backup is of Kubernetes ' ~ saved.version ~ '. Give the model that version, restore, and then upgrade.' }}
            quiet: true
          vars:
            saved: "{{ unpacking.stdout | from_json }}"
            faults: "{{ saved.fixed.items() | reject('in', cluster_fixed.items()) | map('first') | select('in', cluster_fixed) | list }}"

        - name: Read the backup's authority
          ansible.builtin.command: tar -xOPf {{ inbox }}/keys.tar {{ kubernetes_pki }}/ca.crt # noqa: command-instead-of-module
          register: saved_authority
          changed_when: false

        - name: Require that the compute nodes that stay are of that cluster
          ansible.builtin.fail:
            msg: "{{ item }} is in another cluster than the backup's. Run `kubeadm reset` there, or reinstall it."
          loop: "{{ groups.joined }}"
          when: hostvars[item].trusted.content | b64decode | trim != saved_authority.stdout | trim

    - name: Have it confirmed, if a cluster is in the way
      ansible.builtin.include_tasks: confirm.yml
      when: cleared | length > 0
      vars:
        word: "{{ cluster_name }}"
        consequence: "{{ cleared | join(', ') }} will be reset, and the cluster will forget all that happened after the backup."

    - name: Leave it for the start of the cluster
      ansible.builtin.shell: rm -rf {{ restore_folder }} && mv {{ inbox }} {{ restore_folder }}
      register: staging
      changed_when: true

  always:
    - name: Leave no backup that was refused
      ansible.builtin.file:
        path: "{{ inbox }}"
        state: absent
