classes:
- service.kubernetes.common
parameters:
  kubernetes:
    master:
      enabled: true
      ca: kubernetes
      unschedulable: true
      service_addresses: 10.254.0.0/16
      host:
        name: ${linux:system:name}
      apiserver:
        address: ${_param:cluster_local_address}
        bind_address: 0.0.0.0
        secure_port: 6443
        insecure_address: 127.0.0.1
        insecure_port: 8080
        vip_address: ${_param:cluster_vip_address}
        internal_address: ${_param:kubernetes_internal_api_address}
      kubelet:
        address: ${_param:cluster_local_address}
        allow_privileged: true
        fail_on_swap: true
      admin:
        username: ${_param:kubernetes_admin_user}
        password: ${_param:kubernetes_admin_password}
      token:
        admin: ${_param:kubernetes_admin_token}
        controller_manager: ${_param:kubernetes_controller-manager_token}
        dns: ${_param:kubernetes_dns_token}
        kube_proxy: ${_param:kubernetes_kube-proxy_token}
        kubelet: ${_param:kubernetes_kubelet_token}
        scheduler: ${_param:kubernetes_scheduler_token}
      etcd:
        members:
        - {name: '${_param:cluster_node01_hostname}', host: '${_param:cluster_node01_address}'}
        - {name: '${_param:cluster_node02_hostname}', host: '${_param:cluster_node02_address}'}
        - {name: '${_param:cluster_node03_hostname}', host: '${_param:cluster_node03_address}'}
      network:
        calico:
          etcd:
            members:
            - {host: '${_param:cluster_node01_address}', port: 4001}
            - {host: '${_param:cluster_node02_address}', port: 4001}
            - {host: '${_param:cluster_node03_address}', port: 4001}
      namespace:
        kube-system: {enabled: true}
      # The formula fails where these are missing.
      federation: {enabled: false}
      registry: {}
      storage: {engine: none}
