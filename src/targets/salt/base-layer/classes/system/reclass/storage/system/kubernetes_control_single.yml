# Declares one control node.
parameters:
  _param:
    kubernetes_control_system_codename: xenial
    kubernetes_control_node01_hostname: ctl01
    kubernetes_control_node01_deploy_address: ${_param:kubernetes_control_node01_address}
  reclass:
    storage:
      node:
        kubernetes_control_node01:
          classes: ['cluster.${_param:cluster_name}.kubernetes.control']
          name: ${_param:kubernetes_control_node01_hostname}
          domain: ${_param:cluster_domain}
          params:
            single_address: ${_param:kubernetes_control_node01_address}
            deploy_address: ${_param:kubernetes_control_node01_deploy_address}
            linux_system_codename: ${_param:kubernetes_control_system_codename}
            salt_master_host: ${_param:reclass_config_master}
