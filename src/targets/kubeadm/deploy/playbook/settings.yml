---
# To override any of these, put it in a file of your own and add `-e @FILE` to the command.

kubernetes_repository: "{{ kubernetes_mirror | default('https://pkgs.k8s.io') }}/core:/stable:/v{{ kubernetes_version.split('.')[:2] | join('.') }}/deb"
docker_repository: "{{ docker_mirror | default('https://download.docker.com') }}/linux/{{ ansible_facts.distribution | lower }}"
containerd_version: 2.3.6
docker_version: "5:28.5.2"

helm_url: https://get.helm.sh/helm-v4.2.0-linux-{{ architecture }}.tar.gz
helm_sha256:
  amd64: 97dbeb971be4ac4b27e3839976d9564c0fb35c6f3b1da89dd1e292d236af4096
  arm64: 1f8de130dfbd04de64978e7b852a7a547be1404956a366608276d2520b678670

cri_dockerd_url: https://github.com/Mirantis/cri-dockerd/releases/download/v0.3.26/cri-dockerd-0.3.26.{{ architecture }}.tgz
cri_dockerd_sha256:
  amd64: 87f31c964d974cdce9c883c79b69e355c3c323e51d3a7d36cda140e6df7b8d5a
  arm64: d33e46e0d7ce28b22fdf7fa6327961cf0220ec3814fd7cc482f8cb77e7fd986a

supported_systems: [Ubuntu 24, Debian 12, Debian 13]

# A machine takes back a network change that the playbook has not confirmed after this many seconds.
network_rollback_seconds: 180

# A node, or a part of its control plane, that is not back after this many seconds stops the run.
come_back_seconds: 300
# After the first, so many compute nodes are changed or upgraded at once.
compute_batch: 10%
drain_options: --ignore-daemonsets --delete-emptydir-data --timeout 15m

backup_folder: ~/cluster-backups/{{ cluster_name }}

# The rest is shared by the tasks, and not meant to be overridden.

architectures: { x86_64: amd64, aarch64: arm64 }
architecture: "{{ architectures[ansible_facts.architecture] }}"
work_folder: /var/lib/cluster-model
restore_folder: "{{ work_folder }}/restore"
note_file: /etc/ansible/facts.d/cluster_model.fact
netplan_file: /etc/netplan/60-cluster-model.yaml
patches_folder: /etc/kubernetes/patches
api_server_folder: /etc/kubernetes/apiserver/
encryption_file: /etc/kubernetes/apiserver/encryption.yaml
# It is there from before kubeadm starts until kubeadm has succeeded.
unfinished_file: /etc/kubernetes/unfinished
# What all control nodes have alike, as words for bash.
shared_keys: >-
  {{ encryption_file }} {{ kubernetes_pki }}/{ca.{crt,key},front-proxy-ca.{crt,key},sa.{pub,key}}
  {{ kubernetes_pki ~ '/etcd/ca.{crt,key}' if etcd_is_local else '' }}

# What the last run noted on the machine.
last_run: "{{ ansible_facts.ansible_local.cluster_model | default({}) }}"
# It was ready before this run, or before the one that failed.
must_be_ready: "{{ last_run.was_ready | default(false) or was_ready.stdout | default('') == 'True' }}"
is_control: "{{ 'control' in group_names }}"
node_host: "{{ '[' ~ node_address ~ ']' if ':' in node_address else node_address }}"
static_pods: "{{ (['etcd'] if etcd_is_local else []) + ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] }}"
joined_control: "{{ groups.control | select('in', groups.joined) | list }}"
# restore.yml has left a backup here, from which the cluster starts.
is_restoring: "{{ restore_folder in found.stdout_lines }}"
fixed: "{{ cluster_fixed | combine(node_fixed) }}"
etcd_folder: "{{ cluster_fixed['etcd.local.dataDir'] }}"
# The control node that acts for the others.
sponsor: "{{ joined_control | first }}"

# kubeadm would take its usual path as a sign to ask only this node's API server, which may be what needs mending.
any_server: --kubeconfig /etc/kubernetes/./admin.conf
# What kubeadm keeps in ConfigMaps, for upgrades and for nodes that join.
uploaded_settings: >-
  {{ [settings_files[control_plane_settings], documents.KubeletConfiguration | to_json, documents.KubeProxyConfiguration | to_json]
  | join(next_document) }}
next_document: "\n---\n"
gpg: gpg --batch --no-options --no-keyring --no-random-seed-file --no-autostart --no-symkey-cache --pinentry-mode loopback --passphrase-fd 0
kubectl: kubectl --kubeconfig /etc/kubernetes/admin.conf
# etcd's own programs are taken from its container, so they always have its version.
etcd_programs: /proc/$(pgrep --oldest --exact --ns 1 --nslist net etcd)/root/usr/local/bin
etcdctl: >-
  {{ etcd_programs }}/etcdctl --cacert {{ kubernetes_pki }}/etcd/ca.crt
  --cert {{ kubernetes_pki }}/etcd/healthcheck-client.crt --key {{ kubernetes_pki }}/etcd/healthcheck-client.key

pinned_packages: "{{ pinned_everywhere + (pinned_for_docker if node_runtime == 'docker' else []) }}"
pinned_everywhere:
  - kubeadm={{ kubernetes_version }}-*
  - kubelet={{ kubernetes_version }}-*
  - kubectl={{ kubernetes_version }}-*
  - containerd.io={{ containerd_version }}-*
pinned_for_docker:
  - docker-ce={{ docker_version }}-*
  - docker-ce-cli={{ docker_version }}-*
other_packages: "{{ node_files | select('in', packages_by_file) | map('extract', packages_by_file) | list + node_packages + ['gpg', 'procps'] }}"
packages_by_file:
  /etc/haproxy/haproxy.cfg: haproxy
  /etc/keepalived/keepalived.conf: keepalived
  /etc/systemd/timesyncd.conf.d/cluster-model.conf: systemd-timesyncd
needs_helm: "{{ is_control and cluster_charts | length > 0 }}"

# What apt and the downloads need, and Docker when its package first starts it, and so is put in place before them.
way_out_files: /etc/apt/|/etc/docker/|/etc/cluster-model/|{{ authority_file }}
apt_files: [/etc/apt/apt.conf.d/90cluster-model, /etc/apt/apt.conf.d/91cluster-model-login]
authority_file: /usr/local/share/ca-certificates/cluster-model.crt
proxied_python: /etc/cluster-model/proxied-python
# For a task that downloads. Ansible's `environment` would put the proxy's password on a command line.
outside_python: "{{ proxied_python if proxied_python in node_files else '/usr/bin/python3' }}"

# What happens to a service when a path that `reads` matches has changed. One that `runs` is kept running.
services:
  - { name: systemd-modules-load, reads: /etc/modules-load.d/, then: restarted }
  - { name: systemd-sysctl, reads: /etc/sysctl.d/, then: restarted }
  - { name: systemd-timesyncd, reads: /etc/systemd/timesyncd, then: restarted, runs: true }
  - { name: ssh, reads: /etc/ssh/sshd_config.d/, then: reloaded }
  - { name: containerd, reads: /etc/containerd/config.toml, then: restarted, runs: true }
  - { name: docker, reads: /etc/docker/daemon.json, then: restarted, runs: true }
  - { name: cri-docker, reads: /etc/systemd/system/cri-docker, then: restarted, runs: true }
  - { name: "{{ node_runtime }}", reads: "/etc/cluster-model/.*env$|{{ authority_file }}", then: restarted }
  - { name: kubelet, reads: /etc/cluster-model/.*env$, then: restarted }
  - { name: haproxy, reads: /etc/haproxy/, then: reloaded, runs: true, stops_without_files: true }
  - { name: keepalived, reads: /etc/keepalived/, then: reloaded, runs: true, stops_without_files: true }

# The API server reads the rest of its folder only when it starts.
api_server_reads_once: "{{ api_server_folder }}(?!authentication[.]yaml)"

# Files that hold a password, which is given at run time and never logged.
secret_files:
  - path: /var/lib/kubelet/config.json
    wanted: "{{ node_registry_logins | length > 0 }}"
    content: "{{ {'auths': dict(node_registry_logins | map(attribute='registry') | zip(login_entries))} | to_json }}"
  - path: /etc/cluster-model/proxy-login.env
    wanted: "{{ node_proxy_login is defined }}"
    content: |
      {% for name in ['HTTP_PROXY', 'http_proxy', 'HTTPS_PROXY', 'https_proxy'] %}
      {{ name }}="{{ proxy_with_password }}"
      {% endfor %}
  # apt's auth.conf cannot hold a password with a space.
  - path: /etc/apt/apt.conf.d/91cluster-model-login
    wanted: "{{ node_proxy_login is defined }}"
    content: |
      Acquire::http::Proxy "{{ proxy_with_password }}";
      Acquire::https::Proxy "{{ proxy_with_password }}";
proxy_login: "{{ node_proxy_login | default({'url': '', 'username': '', 'variable': ''}) }}"
proxy_credentials: >-
  {{ [proxy_login.username, lookup('vars', proxy_login.variable, default='')] | map('string') | map('urlencode') | map('replace', '/', '%2F') | list }}
proxy_with_password: "{{ proxy_login.url | replace('://', '://' ~ proxy_credentials | join(':') ~ '@') }}"
login_passwords: "{{ query('vars', *node_registry_logins | map(attribute='variable')) }}"
login_entries: >-
  {{ node_registry_logins | map(attribute='username') | zip(login_passwords) | map('join', ':') | map('b64encode')
  | map('regex_replace', '^(.+)$', '{"auth": "\1"}') | map('from_json') | list }}
secret_paths: "{{ secret_files | selectattr('wanted') | map(attribute='path') | list }}"

# Each holds what one part of a node follows, so that a change of the file says what to do. See tasks/plan.yml.
packages_settings: "{{ work_folder }}/packages.json"
kubelet_settings: "{{ work_folder }}/kubelet.yaml"
control_plane_settings: "{{ work_folder }}/control-plane.yaml"
etcd_settings: "{{ work_folder }}/etcd.json"
names_settings: "{{ work_folder }}/certificate-names.json"

# Of `kubeadm upgrade`, which also applies changes within a version.
upgrade_configuration:
  apiVersion: kubeadm.k8s.io/v1beta4
  kind: UpgradeConfiguration
  timeouts: { upgradeManifests: "{{ come_back_seconds }}s" }
patches: "{{ {'patches': {'directory': patches_folder}} if node_files | select('match', patches_folder) | list else {} }}"
