---
- name: Prepare the machine
  ansible.builtin.import_tasks: prepare.yml

- name: Require that no cluster answers at the endpoint
  ansible.builtin.uri:
    url: https://{{ api_endpoint }}/version
    # Nothing is sent, and any answer is a reason to stop.
    validate_certs: false
    use_proxy: false
    timeout: 10
  register: endpoint
  failed_when: endpoint.status in [200, 401, 403]

- name: Put the backup's keys and data in place
  ansible.builtin.shell: |
    set -e
    tar -xPf keys.tar
    rm -rf data
    # Clients that outlived the old cluster must see a revision beyond any that they know, and list anew.
    ./etcdutl snapshot restore snapshot.db --data-dir data --bump-revision 1000000000 --mark-compacted \
      --name {{ node_name }} --initial-cluster {{ node_name }}={{ peer }} --initial-advertise-peer-urls {{ peer }} \
      --initial-cluster-token "restored-$(date +%s)"
    mkdir --parents --mode 700 {{ etcd_folder }}
    touch {{ unfinished_file }}
    mv data/member {{ etcd_folder }}/
  args:
    chdir: "{{ restore_folder }}"
  vars:
    peer: "{{ ('https://' ~ node_host ~ ':2380') | quote }}"
  when: is_restoring
  changed_when: true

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
    kubeadm init --config /etc/kubernetes/kubeadm.yaml --skip-token-print \
      {{ '--ignore-preflight-errors DirAvailable-' ~ etcd_folder | replace('/', '-') if is_restoring else '' }}
    rm -rf {{ unfinished_file }} {{ restore_folder }}
  changed_when: true

- name: Settle in
  ansible.builtin.import_tasks: settle.yml
