# The vRouter.
classes:
- service.opencontrail.compute.cluster
parameters:
  _param:
    opencontrail_compute_iface_mask: 24
  opencontrail:
    compute:
      version: ${_param:opencontrail_version}
      discovery: {host: '${_param:opencontrail_control_address}'}
      interface:
        dev: ${_param:opencontrail_compute_iface}
        address: ${_param:opencontrail_compute_address}
        mask: ${_param:opencontrail_compute_iface_mask}
        gateway: ${_param:opencontrail_compute_gateway}
        dns: ${_param:opencontrail_compute_dns}
        mtu: 9000
