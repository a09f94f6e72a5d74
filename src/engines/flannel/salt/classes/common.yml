parameters:
  kubernetes:
    pool:
      network:
        flannel:
          enabled: ${_param:kubernetes_flannel_enabled}
