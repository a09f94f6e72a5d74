---
- name: Note whether the API server must read its files again
  ansible.builtin.set_fact:
    has_new_files: "{{ node_paths | select('in', changes) | select('match', api_server_reads_once) | list | length > 0 }}"

- name: Bring a lone control node back before anything is asked of it
  when: groups.control | length == 1
  block:
    - name: Restart its API server
      ansible.builtin.include_tasks: restart.yml
      vars:
        programs: [kube-apiserver]
      when: has_new_files

    - name: Wait
      ansible.builtin.include_tasks: come-back.yml

    - name: Upload
      ansible.builtin.include_tasks: upload.yml

# kubeadm makes only a certificate that is missing. The API server and etcd take up a new one by themselves.
- name: Make the certificates again, for their new names
  ansible.builtin.shell: |
    set -e
    rm -f {{ kubernetes_pki }}/{{ item }}.crt {{ kubernetes_pki }}/{{ item }}.key
    kubeadm init phase certs {{ item | replace('/', '-') }} --config {{ control_plane_settings }}
  loop: "{{ ['apiserver'] + (['etcd/server', 'etcd/peer'] if etcd_is_local else []) }}"
  when: names_settings in changes
  changed_when: true

# It replaces only the static pods that differ, and puts back the old ones if a new one does not start.
- name: Have kubeadm bring the static pods in line with its ConfigMap
  ansible.builtin.command:
    cmd: kubeadm upgrade node phase control-plane --config /dev/stdin
    stdin: "{{ upgrade_configuration | combine({'node': options}) | to_json }}"
  vars:
    options:
      certificateRenewal: false
      etcdUpgrade: "{{ etcd_settings in changes }}"
  when: control_plane_settings in changes
  register: replacing
  changed_when: "'upgraded successfully' in replacing.stdout"

- name: Restart the API server, for the files that it reads once
  ansible.builtin.include_tasks: restart.yml
  vars:
    programs: [kube-apiserver]
  when:
    - has_new_files and groups.control | length > 1
    - '''"kube-apiserver" upgraded successfully'' not in replacing.stdout | default("")'

- name: Remove the API server's files that have left the model
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: "{{ last_run.paths | difference(node_paths) | select('match', api_server_folder) | list }}"
