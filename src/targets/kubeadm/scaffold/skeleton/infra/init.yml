parameters:
  _param:
    cluster_name: demo
    cluster_domain: demo.local

    # The cluster talks over the control network.
    control_network_subnet: 10.20.0.0/24
    control_network_netmask: 255.255.255.0
    control_network_gateway: 10.20.0.1
    # Machines are provisioned, and reach the outside, over the deploy network.
    deploy_network_subnet: 10.10.0.0/24
    deploy_network_netmask: 255.255.255.0
    deploy_network_gateway: 10.10.0.1
  linux:
    network:
      resolv:
        dns:
  kubeadm:
    machine:
      # The playbook signs in as this user, at this address until it has set up the interfaces.
      user: ubuntu
      address: ${_param:deploy_address}
