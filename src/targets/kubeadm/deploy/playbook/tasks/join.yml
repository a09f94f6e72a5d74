---
- name: Give a control node the keys that all of them share
  when: "'control' in group_names"
  block:
    - name: Read the authorities' keys, and the key that encrypts Secrets
      ansible.builtin.shell: |
        set -o pipefail
        tar -cP {{ encryption_file }} {{ kubernetes_pki }}/{ca.{crt,key},front-proxy-ca.{crt,key},sa.{pub,key}} \
          {{ kubernetes_pki ~ '/etcd/ca.{crt,key}' if etcd_is_local else '' }} | base64
      args:
        executable: /bin/bash
      delegate_to: "{{ sponsor }}"
      register: shared_keys
      changed_when: false
      no_log: true

    - name: Write those keys
      ansible.builtin.shell: set -o pipefail && base64 --decode | tar -xP
      args:
        executable: /bin/bash
        stdin: "{{ shared_keys.stdout }}"
      changed_when: true
      no_log: true

- name: Read the cluster's certificate
  ansible.builtin.slurp:
    src: "{{ kubernetes_pki }}/ca.crt"
  delegate_to: "{{ sponsor }}"
  register: authority

- name: Make a token for this node
  ansible.builtin.command: kubeadm token create --kubeconfig /etc/kubernetes/admin.conf --ttl 20m --description {{ node_name }}
  delegate_to: "{{ sponsor }}"
  register: token
  changed_when: true
  no_log: true

- name: Join with the token
  block:
    - name: Tell kubeadm where the cluster is
      ansible.builtin.copy:
        dest: /etc/kubernetes/discovery.conf
        content: "{{ discovery | to_json }}"
        mode: "0600"
      vars:
        discovery:
          apiVersion: v1
          kind: Config
          clusters:
            - name: cluster
              cluster: { server: "https://{{ api_endpoint }}", certificate-authority-data: "{{ authority.content }}" }
          users: [{ name: joining, user: { token: "{{ token.stdout }}" } }]
          contexts: [{ name: joining, context: { cluster: cluster, user: joining } }]
          current-context: joining
      no_log: true
      diff: false

    - name: Run kubeadm join
      ansible.builtin.shell: |
        set -e
        touch {{ unfinished_file }}
        kubeadm join --config {{ rejoin if rejoin in node_files else '/etc/kubernetes/kubeadm.yaml' }}
        rm {{ unfinished_file }}
      vars:
        rejoin: /etc/kubernetes/kubeadm-join.yaml
      changed_when: true

  always:
    - name: Delete the token, by its public part
      ansible.builtin.command: kubeadm token delete --kubeconfig /etc/kubernetes/admin.conf {{ token.stdout.split('.') | first }}
      delegate_to: "{{ sponsor }}"
      changed_when: true

    - name: Remove the token from the machine
      ansible.builtin.file:
        path: /etc/kubernetes/discovery.conf
        state: absent

- name: Note that the node is in the cluster
  ansible.builtin.group_by:
    key: joined
