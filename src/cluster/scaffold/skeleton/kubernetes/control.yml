# Control nodes only: etcd, the API server behind HAProxy and keepalived, and the add-ons.
classes:
- system.etcd.server.cluster
- system.salt.minion.cert.etcd_server
- system.kubernetes.master.cluster
- system.kubernetes.master.auth.rbac
- cluster.CLUSTER.kubernetes.common
- cluster.CLUSTER.kubernetes.compute_nodes
parameters:
  etcd:
    server:
      source:
        engine: docker_hybrid
      ssl:
        enabled: true
      # `~` replaces the system layer's list, which always names three nodes.
      ~members: ${_param:etcd_members}
  haproxy:
    proxy:
      listen:
        k8s_secure:
          ~servers: ${_param:kubernetes_apiserver_backends}
  kubernetes:
    # On a control node the kubelet is configured from `master`, not from `pool`.
    master:
      service_addresses: ${_param:kubernetes_service_addresses}
      unschedulable: ${_param:kubernetes_master_unschedulable}
      verbosity: ${_param:kubelet_verbosity}
      kubelet:
        address: ${_param:kubelet_address}
        allow_privileged: ${_param:kubelet_allow_privileged}
      etcd:
        ssl:
          enabled: true
        ~members: ${_param:etcd_members}
