---
- name: Require that no cluster answers at the endpoint
  ansible.builtin.uri:
    url: https://{{ api_endpoint }}/version
    # Nothing is sent, and any answer is a reason to stop.
    validate_certs: false
    use_proxy: false
    timeout: 10
  register: endpoint
  failed_when: endpoint.status in [200, 401, 403]

- name: Make the key that encrypts Secrets
  ansible.builtin.shell: |
    set -o pipefail -e
    umask 077
    cat > {{ encryption_file }}.new <<END
    apiVersion: apiserver.config.k8s.io/v1
    kind: EncryptionConfiguration
    resources:
    - resources: [secrets]
      providers:
      - secretbox:
          keys:
          - name: first
            secret: "$(head -c 32 /dev/urandom | base64)"
    END
    mv {{ encryption_file }}.new {{ encryption_file }}
  args:
    creates: "{{ encryption_file }}"
    executable: /bin/bash

- name: Run kubeadm init
  ansible.builtin.shell: |
    set -e
    touch {{ unfinished_file }}
    kubeadm init --config /etc/kubernetes/kubeadm.yaml --skip-token-print
    rm {{ unfinished_file }}
  changed_when: true

- name: Note that the node is in the cluster
  ansible.builtin.group_by:
    key: joined
