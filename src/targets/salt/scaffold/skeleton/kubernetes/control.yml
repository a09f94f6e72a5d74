# Control nodes only: etcd, the API server behind HAProxy and keepalived, and the add-ons.
classes:
- system.etcd.server.cluster
- system.salt.minion.cert.etcd_server
- system.kubernetes.master.cluster
- system.kubernetes.master.auth.rbac
- cluster.CLUSTER.infra.secrets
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
        daemon_opts:
          anonymous-auth: false
          authentication-token-webhook: true
          authorization-mode: Webhook
          client-ca-file: /etc/kubernetes/ssl/ca-kubernetes.crt
          read-only-port: 0
      apiserver:
        daemon_opts:
          # The flag adds to the formula's own list. This one keeps a kubelet to its own node and pods.
          admission-control: NodeRestriction
          kubelet-client-certificate: ${salt:minion:cert:k8s_kubelet_client:cert_file}
          kubelet-client-key: ${salt:minion:cert:k8s_kubelet_client:key_file}
      etcd:
        ssl:
          enabled: true
        ~members: ${_param:etcd_members}
    control:
      role:
        cluster-admin:
          binding:
            admin-user:
              subject:
                admin:
                  kind: User
                  name: ${kubernetes:master:admin:username}
  salt:
    minion:
      cert:
        # The API server shows this to the kubelets, for `kubectl logs` and `kubectl exec`.
        k8s_kubelet_client:
          host: ${_param:salt_minion_ca_host}
          authority: ${_param:salt_minion_ca_authority}
          signing_policy: cert_client
          common_name: kube-apiserver-kubelet-client
          organization_name: system:masters
          ca_file: /etc/kubernetes/ssl/ca-kubernetes.crt
          cert_file: /etc/kubernetes/ssl/apiserver-kubelet-client.crt
          key_file: /etc/kubernetes/ssl/apiserver-kubelet-client.key
