classes:
- cluster.CLUSTER.kubernetes.control_nodes
parameters:
  _param:
    kubernetes_version: v1.11.10
    kubernetes_hyperkube_repo: registry.k8s.io
    kubernetes_hyperkube_image: ${_param:kubernetes_hyperkube_repo}/hyperkube-amd64:${_param:kubernetes_version}
    kubernetes_pause_image: ${_param:kubernetes_hyperkube_repo}/pause-amd64:3.1
    kubernetes_admin_user: admin

    # The API's virtual address, which keepalived moves between the control nodes
    kubernetes_control_hostname: ctl
    kubernetes_control_address: 10.20.0.10
    cluster_vip_address: ${_param:kubernetes_control_address}
    keepalived_vip_interface: ens4
    keepalived_k8s_apiserver_vip_interface: ${_param:keepalived_vip_interface}

    # The node's address for etcd and the API server
    cluster_local_address: ${_param:single_address}

    # Services
    kubernetes_service_addresses: 10.254.0.0/16
    kubernetes_internal_api_address: 10.254.0.1
    kubernetes_cluster_dns_address: 10.254.0.10
    kubernetes_cluster_domain: cluster.local

    # Kubelet
    kubelet_address: ${_param:single_address}
    kubelet_allow_privileged: true
    kubelet_fail_on_swap: true
    kubelet_verbosity: 2
    kubernetes_master_unschedulable: true

    # Container runtime
    kubernetes_docker_package: docker.io
    kubernetes_containerd_enabled: false

    # Add-ons
    kubernetes_addon_namespace: kube-system
    kubernetes_dashboard_enabled: false
    kubernetes_helm_enabled: false
    kubernetes_netchecker_enabled: false
    kubernetes_externaldns_enabled: false
    kubernetes_virtlet_enabled: false
  linux:
    network:
      host:
        ctl:
          address: ${_param:kubernetes_control_address}
          names:
          - ${_param:kubernetes_control_hostname}
          - ${_param:kubernetes_control_hostname}.${_param:cluster_domain}
