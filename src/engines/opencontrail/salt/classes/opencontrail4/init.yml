parameters:
  _param:
    kubernetes_opencontrail_enabled: true
    # The formula accepts exactly 4.0.
    opencontrail_version: 4.0
    # The controller runs in pods on the control nodes.
    opencontrail_control_address: ${_param:cluster_node01_address}
    opencontrail_members:
    - host: ${_param:opencontrail_control_address}

    # The pod range
    opencontrail_private_ip_range: 10.128.0.0/16

    # The vRouter
    opencontrail_compute_iface: ens4
    opencontrail_compute_address: ${_param:single_address}
    opencontrail_compute_iface_mask: 24
    opencontrail_compute_gateway: ${_param:control_network_gateway}
    opencontrail_compute_dns: 8.8.8.8

    # Only MCP publishes these.
    kubernetes_contrail_registry: docker-prod-local.artifactory.mirantis.com/opencontrail-oc40
    kubernetes_opencontrail_kube_manager_image: ${_param:kubernetes_contrail_registry}/opencontrail-kube-manager:2018.11.0
    kubernetes_opencontrail_controller_image: ${_param:kubernetes_contrail_registry}/opencontrail-controller:2018.11.0
    kubernetes_opencontrail_analytics_image: ${_param:kubernetes_contrail_registry}/opencontrail-analytics:2018.11.0
    kubernetes_opencontrail_analyticsdb_image: ${_param:kubernetes_contrail_registry}/opencontrail-analyticsdb:2018.11.0
