applications:
- opencontrail
parameters:
  kubernetes:
    pool:
      network:
        # For OpenContrail 3 the formula needs `version` left unset.
        opencontrail:
          enabled: ${_param:kubernetes_opencontrail_enabled}
          cni_image: ${_param:kubernetes_contrail_cni_image}
          config:
            api:
              host: ${_param:opencontrail_control_address}
  opencontrail:
    common:
      version: ${_param:opencontrail_version}
      identity:
        engine: k8s
      network:
        engine: k8s
    compute:
      enabled: true
      version: ${_param:opencontrail_version}
      bind:
        address: ${_param:single_address}
      discovery:
        host: ${_param:opencontrail_control_address}
      interface:
        dev: ${_param:opencontrail_compute_iface}
        address: ${_param:opencontrail_compute_address}
        mask: ${_param:opencontrail_compute_iface_mask}
        gateway: ${_param:opencontrail_compute_gateway}
        dns: ${_param:opencontrail_compute_dns}
        mtu: 1500
