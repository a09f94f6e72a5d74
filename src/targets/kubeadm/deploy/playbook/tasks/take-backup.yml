---
# As the user who logs in, since Ansible would pass a file that only root can read through its own memory and log.
- name: Make a folder for the encrypted file
  ansible.builtin.tempfile:
    state: directory
    path: /var/tmp
  become: false
  register: outbox

- name: Write and fetch the backup
  block:
    - name: Gather the snapshot, the keys, and the program that restores it
      ansible.builtin.shell: |
        set -o pipefail -e
        umask 077
        rm -rf backup && mkdir backup && cd backup
        tar -cPf keys.tar {{ shared_keys }}
        echo {{ {'version': versions | last, 'fixed': last_run.fixed} | to_json | quote }} > cluster.json
        {% if etcd_is_local %}
        {{ etcdctl }} --endpoints localhost:2379 endpoint health
        {{ etcdctl }} --endpoints localhost:2379 snapshot save snapshot.db
        # The images of etcd 3.5 have no etcdutl, and their etcdctl does the same.
        cp "$(ls {{ etcd_programs }}/etcd[cu]tl | tail -n 1)" etcdutl
        ./etcdutl snapshot status snapshot.db
        {% endif %}
      args:
        chdir: "{{ work_folder }}"
        executable: /bin/bash
      changed_when: true

    - name: Encrypt them
      ansible.builtin.shell: |
        set -o pipefail -e
        tar -cf backup.tar -C backup .
        {{ gpg }} --symmetric --cipher-algo AES256 --s2k-digest-algo SHA512 --s2k-count 65011712 --output {{ outbox.path }}/backup backup.tar
        chown --reference {{ outbox.path }} {{ outbox.path }}/backup
      args:
        chdir: "{{ work_folder }}"
        executable: /bin/bash
        stdin: "{{ backup_passphrase }}"
      changed_when: true
      no_log: true

    - name: Make the folder for backups
      ansible.builtin.file:
        path: "{{ folder }}"
        state: directory
        mode: go-w
      delegate_to: localhost
      become: false

    - name: Fetch the backup
      ansible.builtin.fetch:
        src: "{{ outbox.path }}/backup"
        dest: "{{ backup_file }}"
        flat: true
      become: false

  always:
    - name: Leave nothing on the node
      ansible.builtin.command: rm -rf {{ outbox.path }} {{ work_folder }}/backup {{ work_folder }}/backup.tar
      changed_when: true
