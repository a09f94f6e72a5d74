parameters:
  _param:
    kubernetes_opencontrail_enabled: true
    opencontrail_version: 3.0
    # The controller's API. The controller itself is not part of this model.
    opencontrail_control_address: 10.20.0.9

    # The pod range, and the range from which services take public addresses
    opencontrail_private_ip_range: 10.128.0.0/16
    opencontrail_public_ip_range: 192.0.2.0/24
    opencontrail_public_network: default-domain:default-project:Public

    # The vRouter
    opencontrail_compute_iface: ens4
    opencontrail_compute_address: ${_param:single_address}
    opencontrail_compute_iface_mask: 24
    opencontrail_compute_gateway: ${_param:control_network_gateway}
    opencontrail_compute_dns: 8.8.8.8

    # Only MCP publishes these.
    kubernetes_contrail_cni_repo: docker-prod-local.artifactory.mirantis.com/mirantis/kubernetes
    kubernetes_contrail_cni_image: ${_param:kubernetes_contrail_cni_repo}/contrail-cni:v1.2.0
    kubernetes_contrail_network_controller_image: ${_param:kubernetes_contrail_cni_repo}/contrail-integration/contrail-network-controller:v1.2.0
