parameters:
  kubernetes:
    common:
      addons:
        flannel:
          image: ${_param:kubernetes_flannel_image}
    master:
      network:
        flannel:
          enabled: ${_param:kubernetes_flannel_enabled}
          private_ip_range: ${_param:flannel_private_ip_range}
