parameters:
  etcd:
    server:
      enabled: true
      token: ${_param:etcd_initial_token}
      bind:
        host: ${_param:cluster_local_address}
      members:
      - name: ${_param:cluster_node01_hostname}
        host: ${_param:cluster_node01_address}
        port: ${_param:cluster_node01_port}
      - name: ${_param:cluster_node02_hostname}
        host: ${_param:cluster_node02_address}
        port: ${_param:cluster_node02_port}
      - name: ${_param:cluster_node03_hostname}
        host: ${_param:cluster_node03_address}
        port: ${_param:cluster_node03_port}
  salt:
    minion:
      cert:
        etcd_server:
          common_name: ${linux:system:name}
          alternative_names: IP:127.0.0.1,IP:${_param:cluster_local_address}
