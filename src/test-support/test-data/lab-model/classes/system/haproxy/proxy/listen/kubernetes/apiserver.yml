parameters:
  haproxy:
    proxy:
      enabled: true
      listen:
        k8s_secure:
          type: kubernetes
          binds:
          - address: ${_param:cluster_vip_address}
            port: 443
          servers:
          - name: ${_param:cluster_node01_hostname}
            host: ${_param:cluster_node01_address}
            port: 443
          - name: ${_param:cluster_node02_hostname}
            host: ${_param:cluster_node02_address}
            port: 443
          - name: ${_param:cluster_node03_hostname}
            host: ${_param:cluster_node03_address}
            port: 443
