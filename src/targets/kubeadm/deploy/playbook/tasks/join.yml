---
- name: Require a control node that is in the cluster
  ansible.builtin.assert:
    that: groups.control | intersect(groups.joined) | length > 0
    fail_msg: There is no cluster to join, because the first control node failed above.
    quiet: true

- name: Remove the Node that is left if the machine was reinstalled
  ansible.builtin.command: kubectl --kubeconfig /etc/kubernetes/admin.conf delete node {{ node_name }} --ignore-not-found
  delegate_to: "{{ sponsor }}"
  register: deletion
  until: deletion.rc == 0
  retries: 6
  changed_when: deletion.stdout != ''

- name: Prepare a control node
  ansible.builtin.import_tasks: join-control.yml
  when: "'control' in group_names"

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
