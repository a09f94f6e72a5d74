parameters:
  kubernetes:
    common:
      addons:
        # Turns pods and services into OpenContrail's networks.
        contrail_network_controller:
          enabled: true
          image: ${_param:kubernetes_contrail_network_controller_image}
          namespace: ${_param:kubernetes_addon_namespace}
    master:
      network:
        opencontrail:
          enabled: ${_param:kubernetes_opencontrail_enabled}
          private_ip_range: ${_param:opencontrail_private_ip_range}
          public_ip_range: ${_param:opencontrail_public_ip_range}
          public_network: ${_param:opencontrail_public_network}
          config:
            api:
              host: ${_param:opencontrail_control_address}
