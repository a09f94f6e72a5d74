---
- name: Survey
  ansible.builtin.import_tasks: survey.yml
  vars:
    wanted_facts: [min, network]

- name: Look for other lists of the package repositories
  ansible.builtin.shell: |
    set -o pipefail
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
      [ "$file" = /etc/apt/sources.list.d/cluster-model.list ] ||
        ! grep --no-messages -v '^ *#' "$file" | grep -qF -e {{ kubernetes_repository | quote }} -e {{ docker_repository | quote }} || echo "$file"
    done
  args:
    executable: /bin/bash
  when: "'joined' not in group_names"
  register: other_lists
  changed_when: false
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
    devices: "{{ ansible_facts.interfaces | map('replace', '-', '_') | list }}"
    cards: "{{ devices | select('in', ansible_facts) | map('extract', ansible_facts) | list }}"
    macs: "{{ cards | map(attribute='macaddress', default='') | list + cards | map(attribute='perm_macaddress', default='') | list }}"
    missing_nics: "{{ node_nics | map('replace', '-', '_') | difference(devices + macs) }}"
    logins: "{{ node_registry_logins + ([node_proxy_login] if node_proxy_login is defined else []) }}"
    missing_passwords: "{{ logins | map(attribute='variable') | difference(query('varnames', '.')) }}"
    minor: "{{ kubernetes_version.split('.')[1] | int }}"
    minors: "{{ versions | map('regex_replace', '^1[.]([0-9]+).*', '\\1') | map('int') | list }}"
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
    - about: passwords
      holds: "{{ missing_passwords | length == 0 }}"
      otherwise: Set the Ansible variable {{ missing_passwords | join(', ') }} to the password of the registry or the proxy.
    - about: package repositories
      holds: "{{ other_lists.stdout | default('') == '' }}"
      otherwise: Remove {{ other_lists.stdout_lines | default([]) | join(' and ') }}. apt refuses a repository that is listed with two keys.
    - about: systemd-resolved
      holds: "{{ not node_needs_resolved or netplan_file in node_files or '/run/systemd/resolve/resolv.conf' in found.stdout_lines }}"
      otherwise: No pod could start without systemd-resolved. Install it, or set kubeadm:kubelet:resolvConf to /etc/resolv.conf.
    - about: origin
      holds: "{{ 'fixed' in last_run or not has_traces }}"
      otherwise: The machine is in a cluster that this playbook did not set up. To take it over, run `kubeadm reset` on it first.
    - about: version
      holds: "{{ is_new or job | default('') == 'upgrade' or versions | unique | list == [kubernetes_version] }}"
      otherwise: The machine has Kubernetes {{ versions | unique | join(' and ') }}, and the model {{ kubernetes_version }}. Run upgrade.yml.
    - about: a step that kubeadm can take
      holds: "{{ is_new or minors | difference([minor | int, minor | int - 1]) | length == 0 }}"
      otherwise: >-
        The machine has Kubernetes {{ versions | unique | join(' and ') }}, and the model {{ kubernetes_version }}.
        A minor version can be neither skipped nor lowered.

- name: Require that nothing changes that cannot on a running cluster
  ansible.builtin.fail:
    msg: >-
      {{ fixed_labels[item] }} cannot change on a running cluster: it is "{{ last_run.fixed[item] }}", and the model has "{{ fixed[item] | default('') }}".
      {{ 'Take the node out with remove.yml first.' if item in node_fixed else 'Change the model back, or build a new cluster.' }}
  loop: "{{ last_run.fixed.items() | reject('in', fixed.items()) | map('first') | select('in', fixed_labels) | list if has_traces else [] }}"
  when: unfinished_file not in found.stdout_lines

- name: Require that the machines are distinct, and that no second cluster can start
  ansible.builtin.assert:
    that: item.holds
    fail_msg: "{{ item.otherwise }}"
    quiet: true
  when: inventory_hostname == ansible_play_hosts | first
  vars:
    ids: "{{ ansible_play_hosts | map('extract', hostvars, ['ansible_facts', 'machine_id']) | list }}"
    unseen: "{{ groups.control | difference(ansible_play_hosts) }}"
    has_sponsor: "{{ joined_control | length > 0 }}"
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
      holds: "{{ has_sponsor or groups.joined | length == 0 or job | default('') == 'restore' }}"
      otherwise: >-
        No control node has a cluster, but {{ groups.joined | join(', ') }} is in one.
        Use restore.yml, or run `kubeadm reset` there to start afresh.
    - about: a whole control plane to upgrade
      holds: "{{ job | default('') != 'upgrade' or (has_sponsor and unseen | length == 0) }}"
      otherwise: An upgrade needs a cluster, and every control node of the model must answer.

- name: Require that no other machine has the addresses that this one will take
  ansible.builtin.script:
    cmd: scripts/find-address-clash.py {{ node_nics | join(',') | quote }} {{ wanted | map('quote') | join(' ') }}
    executable: python3
  vars:
    # An earlier run may have started keepalived.
    family: "{{ 'all_ipv6_addresses' if ':' in api_address else 'all_ipv4_addresses' }}"
    held: "{{ ansible_play_hosts | map('extract', hostvars, ['ansible_facts', family]) | flatten }}"
    own: "{{ ansible_facts.all_ipv4_addresses + ansible_facts.all_ipv6_addresses }}"
    takes_endpoint: "{{ joined_control | length == 0 and '/etc/keepalived/keepalived.conf' in node_files and api_address not in held }}"
    wanted: "{{ node_fixed_addresses | difference(own) + ([api_address] if takes_endpoint else []) }}"
  when: wanted | length > 0
  changed_when: false
