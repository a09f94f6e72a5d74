# A node that runs pods.
classes:
- service.docker.host
- service.kubernetes.pool.cluster
- system.kubernetes.common
parameters:
  kubernetes:
    pool:
      # A systemd service, not a static pod.
      container: false
      kubelet:
        fail_on_swap: ${_param:kubelet_fail_on_swap}
      network:
        flannel: {enabled: '${_param:kubernetes_flannel_enabled}'}
        opencontrail:
          enabled: ${_param:kubernetes_opencontrail_enabled}
          cni_image: ${_param:kubernetes_contrail_cni_image}
        calico:
          enabled: ${_param:kubernetes_calico_enabled}
          image: ${_param:kubernetes_calico_image}
          cni_image: ${_param:kubernetes_calico_cni_image}
          calicoctl_image: ${_param:kubernetes_calico_calicoctl_image}
  docker:
    host:
      options:
        log-opts:
          labels: io.kubernetes.pod.name
        # kube-proxy and the network engine own the firewall.
        iptables: false
