parameters:
  reclass:
    storage:
      node:
        kubernetes_control_node01:
          name: ${_param:kubernetes_control_node01_hostname}
          domain: ${_param:cluster_domain}
          classes:
          - cluster.${_param:cluster_name}.kubernetes.control
          params:
            salt_master_host: ${_param:reclass_config_master}
            linux_system_codename: xenial
            single_address: ${_param:kubernetes_control_node01_address}
            deploy_address: ${_param:kubernetes_control_node01_deploy_address}
            keepalived_vip_priority: 103
        kubernetes_control_node02:
          name: ${_param:kubernetes_control_node02_hostname}
          domain: ${_param:cluster_domain}
          classes:
          - cluster.${_param:cluster_name}.kubernetes.control
          params:
            salt_master_host: ${_param:reclass_config_master}
            linux_system_codename: xenial
            single_address: ${_param:kubernetes_control_node02_address}
            deploy_address: ${_param:kubernetes_control_node02_deploy_address}
            keepalived_vip_priority: 102
        kubernetes_control_node03:
          name: ${_param:kubernetes_control_node03_hostname}
          domain: ${_param:cluster_domain}
          classes:
          - cluster.${_param:cluster_name}.kubernetes.control
          params:
            salt_master_host: ${_param:reclass_config_master}
            linux_system_codename: xenial
            single_address: ${_param:kubernetes_control_node03_address}
            deploy_address: ${_param:kubernetes_control_node03_deploy_address}
            keepalived_vip_priority: 101
