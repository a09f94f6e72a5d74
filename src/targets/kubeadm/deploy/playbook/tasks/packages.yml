---
- name: Fetch the keys of the package repositories
  ansible.builtin.get_url:
    url: "{{ item.value }}"
    dest: /usr/share/keyrings/cluster-model-{{ item.key }}.asc
    mode: "0644"
    # Their makers extend them before they expire.
    force: true
  with_dict:
    kubernetes: "{{ kubernetes_repository }}/Release.key"
    docker: "{{ docker_repository }}/gpg"

- name: Add the repositories
  ansible.builtin.copy:
    dest: /etc/apt/sources.list.d/cluster-model.list
    content: |
      deb [signed-by=/usr/share/keyrings/cluster-model-kubernetes.asc] {{ kubernetes_repository }}/ /
      deb [signed-by=/usr/share/keyrings/cluster-model-docker.asc] {{ docker_repository }} {{ ansible_facts.distribution_release }} stable
    mode: "0644"

- name: Install and hold the packages
  vars:
    pinned: "{{ pinned_everywhere + (pinned_for_docker if node_runtime == 'docker' else []) }}"
    pinned_everywhere:
      - kubeadm={{ kubernetes_version }}-*
      - kubelet={{ kubernetes_version }}-*
      - kubectl={{ kubernetes_version }}-*
      - containerd.io={{ containerd_version }}-*
    pinned_for_docker:
      - docker-ce={{ docker_version }}-*
      - docker-ce-cli={{ docker_version }}-*
    by_file:
      /etc/haproxy/haproxy.cfg: haproxy
      /etc/keepalived/keepalived.conf: keepalived
      /etc/systemd/timesyncd.conf.d/cluster-model.conf: systemd-timesyncd
  block:
    - name: Install the packages
      ansible.builtin.apt:
        name: "{{ pinned + node_files | select('in', by_file) | map('extract', by_file) | list + node_packages }}"
        update_cache: true
        install_recommends: false
        allow_change_held_packages: true
        allow_downgrade: true
        lock_timeout: 300
      # Docker restarts, with its containers, when it is upgraded.
      throttle: "{{ 1 if 'joined' in group_names and node_runtime == 'docker' else 0 }}"

    - name: Hold them at their versions
      ansible.builtin.command:
        argv: "{{ ['apt-mark', 'hold'] + pinned | map('regex_replace', '=.*', '') | list }}"
      environment:
        LC_ALL: C
      register: holding
      changed_when: holding.stdout_lines | reject('search', 'already') | list | length > 0

- name: Make the playbook's folder
  ansible.builtin.file:
    path: "{{ work_folder }}"
    state: directory
    mode: "0700"

- name: Install Helm
  ansible.builtin.import_tasks: program.yml
  when: "'control' in group_names and cluster_charts | length > 0"
  vars:
    program: helm
    url: "{{ helm_url }}"
    sha256: "{{ helm_sha256[architecture] }}"

- name: Install cri-dockerd
  ansible.builtin.import_tasks: program.yml
  when: node_runtime == 'docker'
  vars:
    program: cri-dockerd
    url: "{{ cri_dockerd_url }}"
    sha256: "{{ cri_dockerd_sha256[architecture] }}"
