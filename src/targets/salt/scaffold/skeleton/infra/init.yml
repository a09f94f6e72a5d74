parameters:
  _param:
    cluster_name: demo
    cluster_domain: demo.local

    # The Salt master
    infra_config_hostname: cfg01
    infra_config_address: 10.20.0.5
    infra_config_deploy_address: 10.10.0.5
    salt_minion_ca_host: ${_param:infra_config_hostname}.${_param:cluster_domain}
    salt_minion_ca_authority: salt_master_ca

    # The cluster talks over the control network.
    control_network_subnet: 10.20.0.0/24
    control_network_netmask: 255.255.255.0
    control_network_gateway: 10.20.0.1
    # Nodes are provisioned, and reach the Salt master, over the deploy network.
    deploy_network_subnet: 10.10.0.0/24
    deploy_network_netmask: 255.255.255.0
    deploy_network_gateway: 10.10.0.1

    # Only the system layer of an MCP site reads these.
    apt_mk_version: 2018.11.0
    mcp_docker_registry: docker-prod-local.artifactory.mirantis.com
    linux_repo_contrail_component: oc40
  linux:
    network:
      resolv:
        dns:
        - 8.8.8.8
        - 8.8.4.4
      host:
        cfg01:
          address: ${_param:infra_config_address}
          names:
          - ${_param:infra_config_hostname}
          - ${_param:infra_config_hostname}.${_param:cluster_domain}
