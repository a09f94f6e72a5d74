---
# Sets `changes`: the paths that differ from the export, the services that have stopped, "marks" for labels
# and taints, "version", and whatever an earlier run noted and did not finish.

- name: Read kubeadm's settings from the export
  ansible.builtin.set_fact:
    registration: "{{ (lookup('file', own_file) | from_yaml_all | first).nodeRegistration }}"
    documents: "{{ dict(shared | map(attribute='kind') | zip(shared)) }}"
  vars:
    own_file: "{{ playbook_dir }}/nodes/{{ inventory_hostname }}/etc/kubernetes/kubeadm.yaml"
    shared: "{{ lookup('file', playbook_dir ~ '/nodes/' ~ groups.control[0] ~ '/etc/kubernetes/kubeadm.yaml') | from_yaml_all | list }}"

- name: Sort them by the part of the node that follows them
  ansible.builtin.set_fact:
    settings_files: "{{ dict(everywhere + (on_control if is_control else [])) }}"
    marks:
      labels: "{{ node_labels }}"
      taints: "{{ registration.taints | default([]) }}"
  vars:
    cluster: "{{ documents.ClusterConfiguration }}"
    init:
      apiVersion: "{{ cluster.apiVersion }}"
      kind: InitConfiguration
      localAPIEndpoint: { advertiseAddress: "{{ node_address }}" }
      nodeRegistration: { name: "{{ node_name }}", criSocket: "{{ registration.criSocket }}" }
    # Labels are set through the API, which needs no restart.
    flags: { nodeRegistration: { kubeletExtraArgs: "{{ registration.kubeletExtraArgs | rejectattr('name', 'eq', 'node-labels') | list }}" } }
    of_kubelet: [apiVersion, kind, kubernetesVersion, networking, certificatesDir, imageRepository, featureGates]
    kubelet:
      - "{{ init | combine(flags, patches, recursive=true) }}"
      - "{{ cluster | dict2items | selectattr('key', 'in', of_kubelet) | items2dict }}"
      - "{{ documents.KubeletConfiguration }}"
    packages:
      repositories: ["{{ kubernetes_repository }}", "{{ docker_repository }}"]
      packages: "{{ pinned_packages + other_packages }}"
      programs: "{{ ([helm_url] if needs_helm else []) + ([cri_dockerd_url] if node_runtime == 'docker' else []) }}"
    names:
      - "{{ cluster.apiServer.certSANs | default([]) }}"
      - "{{ cluster.etcd.local.serverCertSANs | default([]) }}"
      - "{{ cluster.etcd.local.peerCertSANs | default([]) }}"
    everywhere:
      - ["{{ packages_settings }}", "{{ packages | to_nice_json }}"]
      - ["{{ kubelet_settings }}", "{{ kubelet | map('to_nice_json') | join(next_document) }}"]
    on_control:
      - ["{{ control_plane_settings }}", "{{ [init, cluster] | map('to_nice_json') | join(next_document) }}"]
      - ["{{ etcd_settings }}", "{{ [cluster.etcd | default({}), cluster.imageRepository | default('')] | to_nice_json }}"]
      - ["{{ names_settings }}", "{{ names | to_nice_json }}"]

- name: Compare a machine in the cluster with the export
  when: "'joined' in group_names"
  block:
    - name: Find the files that differ, and the services that have stopped
      ansible.builtin.shell: |
        while read -r sum path; do [ "$(sha256sum 2> /dev/null < "$path")" = "$sum  -" ] || echo "$path"; done <<'END'
        {% for path in node_files %}
        {{ lookup('file', playbook_dir ~ '/nodes/' ~ inventory_hostname ~ path, rstrip=false) | hash('sha256') }} {{ path }}
        {% endfor %}
        {% for path, text in settings_files.items() %}
        {{ text | hash('sha256') }} {{ path }}
        {% endfor %}
        END
        {% for service in services if 'runs' in service and node_files | select('match', service.reads) | list %}
        systemctl is-active --quiet {{ service.name }} || echo {{ service.name }}
        {% endfor %}
        systemctl is-active --quiet kubelet || echo kubelet
      register: differing
      changed_when: false
      check_mode: false

    - name: Compare the files that hold passwords
      ansible.builtin.copy:
        dest: "{{ item }}"
        content: "{{ (secret_files | selectattr('path', 'eq', item) | first).content }}"
        mode: "0600"
      loop: "{{ secret_paths }}"
      register: secrets
      check_mode: true
      no_log: true
      diff: false

- name: Sum up what has to change
  ansible.builtin.set_fact:
    node_paths: "{{ all_paths }}"
    changes: "{{ found_changes | flatten | unique | list if 'joined' in group_names else all_paths }}"
  vars:
    all_paths: "{{ [node_files, settings_files | list, secret_paths] | flatten }}"
    found_changes:
      - "{{ last_run.pending | default([]) }}"
      - "{{ differing.stdout_lines | default([]) }}"
      - "{{ secrets.results | default([]) | select('changed') | map(attribute='item') | list }}"
      - "{{ last_run.paths | default([]) | difference(all_paths) | difference([netplan_file]) }}"
      - "{{ ['marks'] if last_run.marks | default(marks) != marks else [] }}"
      - "{{ ['version'] if versions | difference([kubernetes_version]) else [] }}"
