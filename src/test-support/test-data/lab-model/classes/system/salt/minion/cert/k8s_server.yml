parameters:
  salt:
    minion:
      cert:
        k8s_server:
          common_name: kubernetes-server
          alternative_names: IP:${_param:cluster_vip_address},IP:${_param:cluster_node01_address},IP:${_param:cluster_node02_address},IP:${_param:cluster_node03_address},IP:${_param:kubernetes_internal_api_address}
