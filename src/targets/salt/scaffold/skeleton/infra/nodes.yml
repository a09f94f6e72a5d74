# The Salt master writes a file under nodes/_generated for each entry here.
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
            keepalived_vip_priority: 101
