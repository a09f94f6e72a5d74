parameters:
  kubernetes:
    master:
      network:
        calico:
          policy:
            enabled: ${_param:kubernetes_calico_policy_enabled}
          etcd:
            ssl:
              enabled: true
            ~members: ${_param:etcd_members}
