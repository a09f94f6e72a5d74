applications:
- etcd
parameters:
  etcd:
    server:
      enabled: true
      token: ${_param:etcd_initial_token}
      bind:
        host: ${_param:cluster_local_address}
      members:
      - {name: '${_param:cluster_node01_hostname}', host: '${_param:cluster_node01_address}', port: 4001}
      - {name: '${_param:cluster_node02_hostname}', host: '${_param:cluster_node02_address}', port: 4001}
      - {name: '${_param:cluster_node03_hostname}', host: '${_param:cluster_node03_address}', port: 4001}
  linux:
    system:
      user:
        # It must exist before its certificates are written.
        etcd: {enabled: true, name: etcd, system: true, home: /var/lib/etcd, shell: /bin/false}
