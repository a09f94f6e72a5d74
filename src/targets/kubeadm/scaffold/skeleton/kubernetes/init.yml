classes:
- cluster.CLUSTER.kubernetes.addons
parameters:
  _param:
    kubernetes_control_address: 10.20.0.10
  kubeadm:
    endpoint:
      balancer: keepalived
      address: ${_param:kubernetes_control_address}
      port: 8443
      # The control nodes. The first one starts the cluster.
      members:
        ctl01: 10.20.0.11
    # Fields of ClusterConfiguration. Each extraArgs is a mapping here.
    cluster:
      clusterName: ${_param:cluster_name}
      kubernetesVersion: v1.37.4
      networking:
        podSubnet: 10.128.0.0/16
        serviceSubnet: 10.254.0.0/16
        dnsDomain: cluster.local
    # Fields of KubeletConfiguration.
    kubelet:
      # Without this, setting one eviction threshold turns off all the others.
      mergeDefaultEvictionSettings: true
    # Fields of KubeProxyConfiguration.
    proxy:
      mode: iptables
    runtime:
      name: containerd
    node:
      address: ${_param:single_address}
