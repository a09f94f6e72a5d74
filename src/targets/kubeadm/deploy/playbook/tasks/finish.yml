---
- name: Fetch the kubeconfig
  ansible.builtin.import_tasks: kubeconfig.yml

- name: Say how long a new cluster's certificates last
  ansible.builtin.include_tasks: expiry.yml
  when: "'joining' in group_names"

- name: Copy the charts' values and the manifests
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ work_folder }}/"
    mode: "0600"
    directory_mode: "0700"
  loop: "{{ (['charts'] if cluster_charts | length > 0 else []) + (['manifests'] if cluster_manifests | length > 0 else []) }}"
  diff: false

- name: Apply the charts' namespaces
  ansible.builtin.import_tasks: apply.yml
  vars:
    paths: "{{ ['charts/namespaces.yaml'] if cluster_charts | length > 0 else [] }}"

# A release's description is a digest of what was asked for, so that it is upgraded only when that changes.
- name: Install the charts
  ansible.builtin.shell: |
    set -o pipefail
    helm history {{ release }} --max 1 --output json | grep '"status":"deployed"' | grep --quiet {{ digest }} && exit
    helm upgrade --install {{ release }} {{ source }} --version {{ item.version | quote }} \
      --values {{ values_file | quote }} --description {{ digest }} --hide-notes
  args:
    chdir: "{{ work_folder }}"
    executable: /bin/bash
  vars:
    release: "{{ item.name | quote }} --namespace {{ item.namespace | quote }}"
    source: >-
      {{ (item.repository.rstrip('/') ~ '/' ~ item.chart) | quote if item.repository is match('oci:')
      else item.chart | quote ~ ' --repo ' ~ item.repository | quote }}
    values_file: charts/{{ item.name }}/values.yaml
    digest: model-{{ (source ~ item.version ~ lookup('file', playbook_dir ~ '/' ~ values_file)) | hash('sha256') }}
  loop: "{{ cluster_charts }}"
  loop_control:
    label: "{{ item.name }}"
  register: installing
  # A chart may need the webhook of one before it, which takes a while to start.
  until: installing.rc == 0
  retries: 5
  delay: 30
  changed_when: installing.stdout != ''

- name: Apply the manifests
  ansible.builtin.import_tasks: apply.yml
  vars:
    paths: "{{ cluster_manifests | map('regex_replace', '^(.+)$', 'manifests/\\1.yaml') | list }}"

- name: Wait until the nodes are ready
  ansible.builtin.command:
    argv: "{{ ['kubectl', 'wait', '--for=condition=Ready', '--timeout=10m', 'node'] + groups.joined | map('extract', hostvars, 'node_name') | list }}"
  # Without a network engine they never will be.
  when: cluster_charts | length + cluster_manifests | length > 0
  changed_when: false
