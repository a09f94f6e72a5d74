# The control nodes, and the lists that name each of them. Every node includes this class.
parameters:
  _param:
    kubernetes_control_node01_hostname: ctl01
    kubernetes_control_node01_address: 10.20.0.11
    kubernetes_control_node01_deploy_address: 10.10.0.11

    # The system layer reads the first three of these, however many nodes there are.
    cluster_node01_hostname: ${_param:kubernetes_control_node01_hostname}
    cluster_node01_address: ${_param:kubernetes_control_node01_address}
    cluster_node01_port: 4001
    cluster_node02_hostname: ${_param:cluster_node01_hostname}
    cluster_node02_address: ${_param:cluster_node01_address}
    cluster_node02_port: ${_param:cluster_node01_port}
    cluster_node03_hostname: ${_param:cluster_node01_hostname}
    cluster_node03_address: ${_param:cluster_node01_address}
    cluster_node03_port: ${_param:cluster_node01_port}

    etcd_members:
    - name: ${_param:cluster_node01_hostname}
      host: ${_param:cluster_node01_address}
      port: ${_param:cluster_node01_port}
    kubernetes_apiserver_backends:
    - name: ${_param:cluster_node01_hostname}
      host: ${_param:cluster_node01_address}
      port: 6443
      params: check check-ssl verify none
    kubernetes_control_alternative_names: IP:${_param:cluster_vip_address},IP:${_param:cluster_node01_address},IP:${_param:kubernetes_internal_api_address}
  linux:
    network:
      host:
        ctl01:
          address: ${_param:kubernetes_control_node01_address}
          names:
          - ${_param:kubernetes_control_node01_hostname}
          - ${_param:kubernetes_control_node01_hostname}.${_param:cluster_domain}
