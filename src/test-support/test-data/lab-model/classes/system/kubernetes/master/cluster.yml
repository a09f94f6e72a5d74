classes:
- service.kubernetes.common
parameters:
  keepalived:
    cluster:
      enabled: true
      instance:
        VIP:
          address: ${_param:cluster_vip_address}
          interface: ${_param:keepalived_vip_interface}
          priority: ${_param:keepalived_vip_priority}
  kubernetes:
    master:
      enabled: true
      unschedulable: true
      service_addresses: 10.254.0.0/16
      host:
        name: ${linux:system:name}
      admin:
        username: ${_param:kubernetes_admin_user}
        password: ${_param:kubernetes_admin_password}
      token:
        kubelet: ${_param:kubernetes_kubelet_token}
        admin: ${_param:kubernetes_kubelet_token}
        kube_proxy: ${_param:kubernetes_kubelet_token}
        scheduler: ${_param:kubernetes_kubelet_token}
        controller_manager: ${_param:kubernetes_kubelet_token}
        dns: ${_param:kubernetes_kubelet_token}
      apiserver:
        address: ${_param:cluster_local_address}
        internal_address: ${_param:kubernetes_internal_api_address}
        insecure_address: 127.0.0.1
        insecure_port: 8080
        secure_port: 443
      kubelet:
        address: ${_param:cluster_local_address}
        allow_privileged: true
        config: /etc/kubernetes/manifests
        frequency: 5s
      etcd:
        host: ${_param:cluster_local_address}
        members:
        - name: ${_param:cluster_node01_hostname}
          host: ${_param:cluster_node01_address}
        - name: ${_param:cluster_node02_hostname}
          host: ${_param:cluster_node02_address}
        - name: ${_param:cluster_node03_hostname}
          host: ${_param:cluster_node03_address}
      ca: kubernetes
      namespace: {}
      registry: {}
