---
- name: Look for cgroup v2, and for traces of a cluster
  ansible.builtin.command:
    argv: "{{ ['ls', '-d', '/sys/fs/cgroup/cgroup.controllers', unfinished_file] + traces }}"
  vars:
    traces:
      - /etc/kubernetes/admin.conf
      - /etc/kubernetes/bootstrap-kubelet.conf
      - /etc/kubernetes/kubelet.conf
      - /var/lib/etcd/member
  register: found
  changed_when: false
  failed_when: false
  check_mode: false

- name: Note the machines that are in a cluster
  ansible.builtin.group_by:
    key: joined
  when: found.stdout_lines | select('search', '[.]conf$|/member$') | list | length > 0
  changed_when: false

- name: Ask which Kubernetes they have
  ansible.builtin.command: kubeadm version --output short
  when: "'joined' in group_names"
  register: installed
  changed_when: false
  failed_when: false
  check_mode: false

- name: Require a machine that fits the model
  ansible.builtin.assert:
    that: item.holds
    fail_msg: "{{ item.otherwise }}"
    quiet: true
  vars:
    system: "{{ ansible_facts.distribution }} {{ ansible_facts.distribution_major_version }}"
    is_new: "{{ 'joined' not in group_names }}"
    # Ansible may spell a dash in a device's name as an underscore.
    missing_nics: "{{ node_nics | map('replace', '-', '_') | difference(ansible_facts.interfaces | map('replace', '-', '_')) }}"
    missing_passwords: "{{ node_registry_logins | map(attribute='variable') | difference(query('varnames', '.')) }}"
  loop_control:
    label: "{{ item.about }}"
  loop:
    - about: system
      holds: "{{ system in supported_systems and ansible_facts.architecture in architectures }}"
      otherwise: This is {{ system }} on {{ ansible_facts.architecture }}. It must be one of {{ supported_systems | join(', ') }}, on x86_64 or aarch64.
    - about: cgroup v2
      holds: "{{ '/sys/fs/cgroup/cgroup.controllers' in found.stdout_lines }}"
      otherwise: The machine uses cgroup v1. Boot it with systemd.unified_cgroup_hierarchy=1.
    - about: network cards
      holds: "{{ missing_nics | length == 0 }}"
      otherwise: The model names {{ missing_nics | join(', ') }}, and the machine has only {{ ansible_facts.interfaces | sort | join(', ') }}.
    - about: registry passwords
      holds: "{{ missing_passwords | length == 0 }}"
      otherwise: Set the Ansible variable {{ missing_passwords | join(', ') }} to the registry's password.
    - about: an earlier attempt
      holds: "{{ is_new or unfinished_file not in found.stdout_lines }}"
      otherwise: kubeadm did not finish here. Mend the cause, run `kubeadm reset` on this machine, and run the playbook again.
    - about: identity
      holds: "{{ is_new or last_run.node | default([]) == [node_name, node_address, node_runtime] }}"
      otherwise: >-
        The machine is in a cluster already, as {{ last_run.node | default(['a node that this playbook did not set up']) | join(', ') }}.
        To make it {{ node_name }}, {{ node_address }}, {{ node_runtime }}, drain it and run `kubeadm reset` on it first.
    - about: version
      holds: "{{ is_new or installed.stdout | default('') == 'v' ~ kubernetes_version }}"
      otherwise: >-
        The machine has Kubernetes {{ installed.stdout | default('') }}, and the model {{ kubernetes_version }}.
        The playbook does not upgrade: use `kubeadm upgrade`, and then run it again.

- name: Require that the machines are distinct, and that no second cluster can start
  ansible.builtin.assert:
    that: item.holds
    fail_msg: "{{ item.otherwise }}"
    quiet: true
  when: inventory_hostname == ansible_play_hosts | first
  vars:
    ids: "{{ ansible_play_hosts | map('extract', hostvars, ['ansible_facts', 'machine_id']) | list }}"
    unseen: "{{ groups.control | difference(ansible_play_hosts) }}"
    has_sponsor: "{{ groups.control | intersect(groups.joined) | length > 0 }}"
  loop_control:
    label: "{{ item.about }}"
  loop:
    - about: distinct machines
      holds: "{{ ids | unique | length == ids | length }}"
      otherwise: Two nodes have the same /etc/machine-id. They are one machine, or clones that each need an id of their own.
    - about: every control node answers
      holds: "{{ has_sponsor or unseen | length == 0 }}"
      otherwise: "{{ unseen | join(', ') }} did not answer or was left out, and may hold the cluster, so none is started."
    - about: no node is left of a cluster
      holds: "{{ has_sponsor or groups.joined | length == 0 }}"
      otherwise: >-
        No control node has a cluster, but {{ groups.joined | join(', ') }} is in one.
        Restore a control node, or run `kubeadm reset` there to start afresh.

- name: Require that no other machine has the addresses that this one will take
  ansible.builtin.script:
    cmd: scripts/find-address-clash.py {{ node_nics | join(',') | quote }} {{ wanted | map('quote') | join(' ') }}
    executable: python3
  vars:
    # An earlier run may have started keepalived.
    held: "{{ ansible_play_hosts | map('extract', hostvars, ['ansible_facts', 'all_ipv4_addresses']) | flatten }}"
    takes_endpoint: "{{ groups.joined | length == 0 and '/etc/keepalived/keepalived.conf' in node_files and api_address not in held }}"
    wanted: "{{ node_fixed_addresses | difference(ansible_facts.all_ipv4_addresses) + ([api_address] if takes_endpoint else []) }}"
  when: wanted | length > 0
  changed_when: false
