---
- name: Require a control node that is in the cluster
  ansible.builtin.assert:
    that: groups.control | intersect(groups.joined) | length > 0
    fail_msg: There is no cluster to join, because the first control node failed above.
    quiet: true

- name: Require that no control node is missing, before another joins
  ansible.builtin.assert:
    that: missing | length == 0
    fail_msg: etcd takes no new member while one is down, and {{ missing | join(', ') }} failed, did not answer or was left out.
    quiet: true
  vars:
    missing: "{{ groups.control | difference(groups.joined + ansible_play_hosts) }}"
  when: "'control' in group_names"

- name: Remove the Node that is left if the machine was reinstalled
  ansible.builtin.command: kubectl --kubeconfig /etc/kubernetes/admin.conf delete node {{ node_name }} --ignore-not-found
  delegate_to: "{{ sponsor }}"
  register: deletion
  until: deletion.rc == 0
  retries: 6
  changed_when: deletion.stdout != ''

# etcd takes no new member while one is missing, and a machine that has lost its data cannot be the one it was.
- name: Remove the etcd member that is left if the machine was reinstalled
  when: etcd_is_local and 'control' in group_names
  delegate_to: "{{ sponsor }}"
  module_defaults:
    ansible.builtin.uri:
      method: POST
      body_format: json
      ca_path: "{{ kubernetes_pki }}/etcd/ca.crt"
      client_cert: "{{ kubernetes_pki }}/etcd/healthcheck-client.crt"
      client_key: "{{ kubernetes_pki }}/etcd/healthcheck-client.key"
      use_proxy: false
  block:
    - name: List etcd's members
      ansible.builtin.uri:
        url: https://localhost:2379/v3/cluster/member/list
        body: "{}"
      register: etcd

    - name: Remove the member with this node's address
      ansible.builtin.uri:
        url: https://localhost:2379/v3/cluster/member/remove
        body: { ID: "{{ item.ID }}" }
      vars:
        peer: https://{{ '[' ~ node_address ~ ']' if ':' in node_address else node_address }}:2380
      loop: "{{ etcd.json.members | default([]) }}"
      loop_control:
        label: "{{ item.peerURLs | first }}"
      when: peer in item.peerURLs or item.name | default('') == node_name
      throttle: 1
      register: removal
      until: removal.status == 200
      retries: 6
      changed_when: true
