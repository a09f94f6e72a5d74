---
- name: Prepare the machine
  ansible.builtin.import_tasks: prepare.yml

- name: Give a control node the keys that all of them share
  when: is_control
  block:
    - name: Read the authorities' keys, and the key that encrypts Secrets
      ansible.builtin.shell: set -o pipefail && tar -cP {{ shared_keys }} | base64
      args:
        executable: /bin/bash
      delegate_to: "{{ sponsor }}"
      register: packed_keys
      changed_when: false
      no_log: true

    - name: Write those keys
      ansible.builtin.shell: set -o pipefail && base64 --decode | tar -xP
      args:
        executable: /bin/bash
        stdin: "{{ packed_keys.stdout }}"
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

- name: Settle in
  ansible.builtin.import_tasks: settle.yml
