---
- name: Set up the proxy, the mirrors and the CA
  ansible.builtin.include_tasks: files.yml
  vars:
    only: "{{ way_out_files }}"

- name: Fetch the keys of the package repositories
  ansible.builtin.get_url:
    url: "{{ item.value }}"
    dest: /usr/share/keyrings/cluster-model-{{ item.key }}.asc
    mode: "0644"
    # Their makers extend them before they expire.
    force: true
  vars:
    ansible_python_interpreter: "{{ outside_python }}"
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

- name: Install the packages
  ansible.builtin.apt:
    name: "{{ only_packages | default(pinned_packages + other_packages) }}"
    update_cache: true
    install_recommends: false
    allow_change_held_packages: true
    allow_downgrade: true
    lock_timeout: 300

- name: Hold the pinned ones at their versions
  ansible.builtin.command:
    argv: "{{ ['apt-mark', 'hold'] + pinned_packages | map('regex_replace', '=.*', '') | list }}"
  environment:
    LC_ALL: C
  register: holding
  changed_when: holding.stdout_lines | reject('search', 'already') | list | length > 0

- name: Make the playbook's folders
  ansible.builtin.file:
    path: "{{ item.path }}"
    state: directory
    mode: "{{ item.mode }}"
  loop:
    - { path: "{{ work_folder }}", mode: "0700" }
    - { path: "{{ note_file | dirname }}", mode: go-w }

- name: Install Helm
  ansible.builtin.include_tasks: program.yml
  when: needs_helm
  vars:
    program: helm
    url: "{{ helm_url }}"
    sha256: "{{ helm_sha256[architecture] }}"

- name: Install cri-dockerd
  ansible.builtin.include_tasks: program.yml
  when: node_runtime == 'docker'
  vars:
    program: cri-dockerd
    url: "{{ cri_dockerd_url }}"
    sha256: "{{ cri_dockerd_sha256[architecture] }}"
