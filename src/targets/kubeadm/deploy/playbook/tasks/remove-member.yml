---
# A member that never started has no name. etcd itself refuses a removal that would cost the quorum.
- name: Remove the member of etcd with that name or address
  ansible.builtin.shell: |
    set -o pipefail -e
    {{ etcdctl }} --endpoints localhost:2379 member list |
      awk -F ', ' -v name={{ leaving_name | quote }} -v peer={{ peer | quote }} '$3 == name || $4 == peer { print $1 }' |
      xargs --no-run-if-empty --max-args 1 {{ etcdctl }} --endpoints localhost:2379 member remove
  args:
    executable: /bin/bash
  vars:
    peer: https://{{ '[' ~ leaving_address ~ ']' if ':' in leaving_address else leaving_address }}:2380
  throttle: 1
  register: removal
  until: removal.rc == 0
  retries: 6
  changed_when: removal.stdout != ''
