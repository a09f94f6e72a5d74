classes:
- service.kubernetes.common
parameters:
  kubernetes:
    pool:
      enabled: true
      ca: kubernetes
      address: ${_param:cluster_local_address}
      host:
        name: ${linux:system:name}
      # Port 443 of the virtual address is HAProxy.
      apiserver:
        host: ${_param:cluster_vip_address}
        secure_port: 443
      kubelet:
        address: ${_param:cluster_local_address}
        frequency: 5s
        allow_privileged: true
        fail_on_swap: true
      token:
        kubelet: ${_param:kubernetes_kubelet_token}
        kube_proxy: ${_param:kubernetes_kube-proxy_token}
      network:
        calico:
          etcd:
            members:
            - {host: '${_param:cluster_node01_address}', port: 4001}
            - {host: '${_param:cluster_node02_address}', port: 4001}
            - {host: '${_param:cluster_node03_address}', port: 4001}
