---
- name: Read the machine's facts, and the last run's note
  ansible.builtin.setup:
    gather_subset: "{{ wanted_facts | default(['!all', '!min', 'local']) }}"

- name: Look for cgroup v2, systemd-resolved, and for traces of a cluster
  ansible.builtin.command:
    argv:
      - ls
      - -d
      - /sys/fs/cgroup/cgroup.controllers
      - /run/systemd/resolve/resolv.conf
      - "{{ unfinished_file }}"
      - "{{ restore_folder }}"
      - /etc/kubernetes/admin.conf
      - /etc/kubernetes/bootstrap-kubelet.conf
      - /etc/kubernetes/kubelet.conf
      - "{{ etcd_folder }}/member"
  register: found
  changed_when: false
  failed_when: false
  check_mode: false

- name: Note whether kubeadm has been here
  ansible.builtin.set_fact:
    has_traces: "{{ found.stdout_lines | select('search', '^/etc/kubernetes/.*conf$|/member$') | list | length > 0 }}"

- name: Ask which Kubernetes the kubelet and the API server are
  ansible.builtin.shell: |
    dpkg-query --show --showformat '${Version}\n' kubelet
    sed --quiet 's/^ *image: .*:v//p' /etc/kubernetes/manifests/kube-apiserver.yaml
  when: has_traces
  register: installed
  changed_when: false
  failed_when: false
  check_mode: false

- name: Note those versions
  ansible.builtin.set_fact:
    versions: "{{ installed.stdout_lines | default([]) | map('regex_replace', '-.*', '') | list }}"

# The others are cleared, if they have traces, and join anew.
- name: Note the machines that are in the cluster, and stay in it
  ansible.builtin.group_by:
    key: joined
  when:
    - has_traces and unfinished_file not in found.stdout_lines
    - job | default('') != 'restore' or (not is_control and versions == [kubernetes_version])
  changed_when: false

- name: Say how long the certificates last
  ansible.builtin.include_tasks: expiry.yml
  when: is_control and has_traces
