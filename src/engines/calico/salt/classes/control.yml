parameters:
  kubernetes:
    master:
      network:
        calico:
          enabled: ${_param:kubernetes_calico_enabled}
          kube_controllers_image: ${_param:kubernetes_calico_kube_controllers_image}
          policy:
            enabled: ${_param:kubernetes_calico_policy_enabled}
          etcd:
            ssl:
              enabled: true
            ~members: ${_param:etcd_members}
