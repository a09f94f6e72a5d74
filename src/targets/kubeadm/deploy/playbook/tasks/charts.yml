---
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
    ansible_python_interpreter: "{{ outside_python }}"
    release: "{{ item.name | quote }} --namespace {{ item.namespace | quote }}"
    source: >-
      {{ (item.repository.rstrip('/') ~ '/' ~ item.chart) | quote if item.repository is match('oci:')
      else item.chart | quote ~ ' --repo ' ~ item.repository | quote }}
    values_file: charts/{{ item.name }}/values.yaml
    digest: model-{{ (source ~ item.version ~ lookup('file', playbook_dir ~ '/' ~ values_file)) | hash('sha256') }}
  loop: "{{ releases }}"
  loop_control:
    label: "{{ item.name }}"
  register: installing
  # A chart may need the webhook of one before it, which takes a while to start.
  until: installing.rc == 0
  retries: 5
  delay: 30
  changed_when: installing.stdout != ''
