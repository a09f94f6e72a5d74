classes:
- service.docker.host
- service.kubernetes.common
parameters:
  kubernetes:
    pool:
      enabled: true
      address: ${_param:cluster_local_address}
      host:
        name: ${linux:system:name}
      apiserver:
        host: ${_param:cluster_vip_address}
        secure_port: 443
      token:
        kubelet: ${_param:kubernetes_kubelet_token}
      kubelet:
        address: ${_param:cluster_local_address}
        allow_privileged: true
        config: /etc/kubernetes/manifests
        frequency: 5s
      network:
        etcd:
          members:
          - host: ${_param:cluster_node01_address}
            port: 4001
          - host: ${_param:cluster_node02_address}
            port: 4001
          - host: ${_param:cluster_node03_address}
            port: 4001
