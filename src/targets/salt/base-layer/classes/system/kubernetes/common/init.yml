# Connects the parameters that a cluster sets to the keys that the formula reads.
classes:
- system.kubernetes.common.images
parameters:
  _param:
    kubelet_fail_on_swap: true
    kubernetes_containerd_enabled: false
    kubernetes_calico_enabled: false
    kubernetes_flannel_enabled: false
    kubernetes_opencontrail_enabled: false
    kubernetes_contrail_network_controller_enabled: false
    kubernetes_coredns_enabled: true
    kubernetes_kubedns_enabled: false
    kubernetes_dashboard_enabled: true
    kubernetes_externaldns_enabled: false
    kubernetes_externaldns_provider: coredns
    kubernetes_virtlet_enabled: false
  docker:
    host:
      pkgs: ['${_param:kubernetes_docker_package}', python-docker]
      options:
        bip: 172.31.255.1/24
        storage-driver: overlay2
  kubernetes:
    common:
      hyperkube:
        image: ${_param:kubernetes_hyperkube_image}
        pause_image: ${_param:kubernetes_pause_image}
      cni:
        plugins:
          source: ${_param:kubernetes_cniplugins_source}
          hash: ${_param:kubernetes_cniplugins_source_hash}
      containerd:
        enabled: ${_param:kubernetes_containerd_enabled}
        crictl:
          source: ${_param:kubernetes_containerd_source}
          hash: ${_param:kubernetes_containerd_source_hash}
      addons:
        contrail_network_controller:
          enabled: ${_param:kubernetes_contrail_network_controller_enabled}
          image: ${_param:kubernetes_contrail_network_controller_image}
        coredns:
          enabled: ${_param:kubernetes_coredns_enabled}
          image: ${_param:kubernetes_coredns_image}
          etcd: {operator_image: '${_param:kubernetes_corends_etcd_operator_image}'}
        dashboard:
          enabled: ${_param:kubernetes_dashboard_enabled}
          image: ${_param:kubernetes_dashboard_image}
        dns:
          enabled: ${_param:kubernetes_kubedns_enabled}
          autoscaler: {image: '${_param:kubernetes_dns_autoscaler_image}'}
          dnsmasq_image: ${_param:kubernetes_dnsmasq_image}
          kubedns_image: ${_param:kubernetes_kubedns_image}
          sidecar_image: ${_param:kubernetes_sidecar_image}
        externaldns:
          enabled: ${_param:kubernetes_externaldns_enabled}
          provider: ${_param:kubernetes_externaldns_provider}
          image: ${_param:kubernetes_externaldns_image}
        flannel: {image: '${_param:kubernetes_flannel_image}'}
        virtlet:
          enabled: ${_param:kubernetes_virtlet_enabled}
          image: ${_param:kubernetes_virtlet_image}
          criproxy_version: ${_param:kubernetes_criproxy_version}
          criproxy_source: ${_param:kubernetes_criproxy_checksum}
