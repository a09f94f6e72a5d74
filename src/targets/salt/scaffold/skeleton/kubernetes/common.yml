# Every node that runs a kubelet: control and compute nodes alike.
classes:
- system.kubernetes.pool.cluster
- system.salt.minion.cert.k8s_client
- system.salt.minion.cert.etcd_client
- cluster.CLUSTER
parameters:
  docker:
    host:
      options:
        bip: 172.31.255.1/24
        storage-driver: overlay2
  kubernetes:
    common:
      addons:
        # The kubelet reads `dns`, even where CoreDNS answers.
        dns:
          server: ${_param:kubernetes_cluster_dns_address}
          domain: ${_param:kubernetes_cluster_domain}
        coredns:
          server: ${_param:kubernetes_cluster_dns_address}
          domain: ${_param:kubernetes_cluster_domain}
        helm:
          enabled: ${_param:kubernetes_helm_enabled}
        netchecker:
          enabled: ${_param:kubernetes_netchecker_enabled}
        virtlet:
          namespace: ${_param:kubernetes_addon_namespace}
    pool:
      cluster_dns: ${_param:kubernetes_cluster_dns_address}
      verbosity: ${_param:kubelet_verbosity}
      kubelet:
        address: ${_param:kubelet_address}
        allow_privileged: ${_param:kubelet_allow_privileged}
        fail_on_swap: ${_param:kubelet_fail_on_swap}
        # Without these, anyone who reaches the node can run commands in its containers.
        daemon_opts:
          anonymous-auth: false
          authentication-token-webhook: true
          authorization-mode: Webhook
          client-ca-file: /etc/kubernetes/ssl/ca-kubernetes.crt
          read-only-port: 0
      # The system layer puts tokens here, which the formula never reads.
      ~token: {}
  salt:
    minion:
      trusted_ca_minions:
      - ${_param:salt_minion_ca_host}
      cert:
        k8s_client:
          alternative_names: ${_param:kubernetes_control_alternative_names}
        k8s_proxy:
          alternative_names: ${_param:kubernetes_control_alternative_names}
        k8s_scheduler:
          alternative_names: ${_param:kubernetes_control_alternative_names}
        k8s_controller_manager:
          alternative_names: ${_param:kubernetes_control_alternative_names}
