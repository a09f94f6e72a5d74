---
# To override any of these, put it in a file of your own and add `-e @FILE` to the command.

kubernetes_repository: https://pkgs.k8s.io/core:/stable:/v{{ kubernetes_version.split('.')[:2] | join('.') }}/deb
docker_repository: https://download.docker.com/linux/{{ ansible_facts.distribution | lower }}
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

# The rest is shared by the tasks, and not meant to be overridden.

architectures: { x86_64: amd64, aarch64: arm64 }
architecture: "{{ architectures[ansible_facts.architecture] }}"
work_folder: /var/lib/cluster-model
netplan_file: /etc/netplan/60-cluster-model.yaml
encryption_file: /etc/kubernetes/apiserver/encryption.yaml
logins_file: /var/lib/kubelet/config.json
# It is there from before kubeadm starts until kubeadm has succeeded.
unfinished_file: /etc/kubernetes/unfinished
# What the last run noted on the machine.
last_run: "{{ ansible_facts.ansible_local.cluster_model | default({}) }}"
# The control node that lets others in.
sponsor: "{{ groups.control | select('in', groups.joined) | first }}"
