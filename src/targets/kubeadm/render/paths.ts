/** The files that more than their own renderer must know of. */
export const nodePaths = {
  kubeadm: '/etc/kubernetes/kubeadm.yaml',
  rejoin: '/etc/kubernetes/kubeadm-join.yaml',
  patches: '/etc/kubernetes/patches',
  kubeletPatch: '/etc/kubernetes/patches/kubeletconfiguration+merge.yaml',
  /** kubeadm writes it, so it is previewed and not exported. */
  kubelet: '/var/lib/kubelet/config.yaml',
  /** The playbook writes these two, since they hold a token and a key. */
  discovery: '/etc/kubernetes/discovery.conf',
  encryption: '/etc/kubernetes/apiserver/encryption.yaml',
  apiServerFolder: '/etc/kubernetes/apiserver',
  auditPolicy: '/etc/kubernetes/apiserver/audit-policy.yaml',
  admission: '/etc/kubernetes/apiserver/admission.yaml',
  authentication: '/etc/kubernetes/apiserver/authentication.yaml',
  auditFolder: '/var/log/kubernetes',
  netplan: '/etc/netplan/60-cluster-model.yaml',
  containerd: '/etc/containerd/config.toml',
  docker: '/etc/docker/daemon.json',
  haproxy: '/etc/haproxy/haproxy.cfg',
  keepalived: '/etc/keepalived/keepalived.conf',
  authority: '/usr/local/share/ca-certificates/cluster-model.crt',
  apt: '/etc/apt/apt.conf.d/90cluster-model',
  proxy: '/etc/cluster-model/proxy.env',
  proxiedPython: '/etc/cluster-model/proxied-python',
  /** The playbook writes these two, since they hold a password and depend on the distribution. */
  proxyLogin: '/etc/cluster-model/proxy-login.env',
  packageSources: '/etc/apt/sources.list.d/cluster-model.list',
} as const;

export const apiServerPort = 6443;
