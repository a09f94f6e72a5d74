applications:
- kubernetes
parameters:
  kubernetes:
    common:
      cluster_domain: ${_param:cluster_domain}
      kubernetes_cluster_domain: cluster.local
      cloudprovider:
        enabled: false
      addons:
        dns:
          enabled: true
          server: 10.254.0.10
          domain: cluster.local
        virtlet:
          enabled: false
      cluster_name: kubernetes
