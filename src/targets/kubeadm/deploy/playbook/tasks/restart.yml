---
# The kubelet starts a static pod's program again when it ends. Unlike moving its manifest, that leaves nothing to undo.
- name: End the program, and wait for the kubelet to start it again
  ansible.builtin.shell: |
    process() { pgrep --oldest --exact --ns 1 --nslist net {{ item[:15] }}; }
    old=$(process) && kill "$old"
    for _ in $(seq {{ come_back_seconds | int }}); do
      new=$(process) && [ "$new" != "$old" ] && exit
      sleep 1
    done
    echo '{{ item }} has not come back on {{ node_name }}. See its log in /var/log/pods.' >&2
    exit 1
  loop: "{{ programs }}"
  changed_when: true
