# The keys that the formula reads on any node without a default of its own.
applications:
- kubernetes
parameters:
  _param:
    kubernetes_cluster_domain: ${_param:cluster_domain}
  kubernetes:
    common:
      cluster_name: ${_param:cluster_name}
      cluster_domain: ${_param:kubernetes_cluster_domain}
      monitoring: {backend: none}
      cloudprovider:
        enabled: false
        provider: openstack
        params: {region: RegionOne, domain_name: default}
      addons:
        dns:
          server: 10.254.0.10
          domain: cluster.local
          replicas: 1
          autoscaler: {enabled: true}
          dnsmasq: {server: '127.0.0.1#10053', no-resolv: null, cache-size: 1000, log-facility: '-'}
        coredns:
          server: 10.254.0.10
          domain: cluster.local
          namespace: kube-system
          # External DNS keeps its records in an etcd of its own.
          etcd: {client_address: 10.254.0.15, base_image: quay.io/coreos/etcd, version: 3.1.8}
        externaldns:
          domain: ${_param:kubernetes_cluster_domain}
          namespace: kube-system
        helm: {enabled: false, tiller_image: 'ghcr.io/helm/tiller:v2.17.0'}
        netchecker:
          enabled: false
          namespace: netchecker
          port: 80
          interval: 60
          server_image: mirantis/k8s-netchecker-server:v1.2.2
          agent_image: mirantis/k8s-netchecker-agent:v1.2.2
        virtlet: {namespace: kube-system}
        contrail_network_controller: {namespace: kube-system}
