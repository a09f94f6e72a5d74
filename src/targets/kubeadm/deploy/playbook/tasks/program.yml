---
- name: Download {{ program }}
  ansible.builtin.get_url:
    url: "{{ download_mirror ~ '/' ~ url | basename if download_mirror is defined else url }}"
    checksum: sha256:{{ sha256 }}
    dest: "{{ work_folder }}/{{ program }}.tar.gz"
    mode: "0600"
  vars:
    ansible_python_interpreter: "{{ outside_python }}"

- name: Unpack {{ program }}
  ansible.builtin.shell: |
    set -o pipefail -e
    tar -xOf {{ program }}.tar.gz --wildcards '*/{{ program }}' > {{ program }}
    cmp --silent {{ program }} /usr/local/bin/{{ program }} || install --verbose {{ program }} /usr/local/bin/
    rm {{ program }}
  args:
    chdir: "{{ work_folder }}"
    executable: /bin/bash
  register: unpacking
  changed_when: unpacking.stdout != ''
