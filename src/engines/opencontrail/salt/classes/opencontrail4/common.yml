applications:
- opencontrail
parameters:
  kubernetes:
    pool:
      network:
        opencontrail:
          enabled: ${_param:kubernetes_opencontrail_enabled}
          version: ${_param:opencontrail_version}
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
      config:
        members: ${_param:opencontrail_members}
      control:
        members: ${_param:opencontrail_members}
      collector:
        members: ${_param:opencontrail_members}
      interface:
        dev: ${_param:opencontrail_compute_iface}
        address: ${_param:opencontrail_compute_address}
        mask: ${_param:opencontrail_compute_iface_mask}
        gateway: ${_param:opencontrail_compute_gateway}
        dns: ${_param:opencontrail_compute_dns}
        mtu: 1500
