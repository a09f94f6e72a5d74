---
# A reinstalled machine has lost its data, and etcd will not take it back as the member that it was.
- name: Remove the etcd member that is left if the machine was reinstalled
  when: etcd_is_local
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
      register: removal
      until: removal.status == 200
      retries: 6
      changed_when: true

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
