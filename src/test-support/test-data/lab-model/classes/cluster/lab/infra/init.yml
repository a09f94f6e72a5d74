parameters:
  _param:
    cluster_name: lab
    cluster_domain: lab.example

    # The Salt master
    infra_config_hostname: cfg01
    infra_config_address: 172.20.1.5
    infra_config_deploy_address: 172.20.0.5

    control_network_netmask: 255.255.255.0
    deploy_network_netmask: 255.255.255.0
    deploy_network_gateway: 172.20.0.1  # the rack's switch

    # Roles name these, so that each is written once.
    linux_deploy_interface:
      enabled: true
      type: eth
      proto: static
      address: ${_param:deploy_address}
      netmask: ${_param:deploy_network_netmask}
      gateway: ${_param:deploy_network_gateway}
    linux_single_interface:
      enabled: true
      type: eth
      proto: static
      address: ${_param:single_address}
      netmask: ${_param:control_network_netmask}
  linux:
    system:
      enabled: true
    network:
      enabled: true
      hostname: ${linux:system:name}
      fqdn: ${linux:system:name}.${linux:system:domain}
      resolv:
        domain: lab.example
        dns:
          - 172.20.0.2
      host:
        cfg01:
          address: ${_param:infra_config_address}
          names:
          - ${_param:infra_config_hostname}
          - ${_param:infra_config_hostname}.${_param:cluster_domain}
