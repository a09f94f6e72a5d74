# Declares three OpenContrail 3 controllers.
parameters:
  _param:
    opencontrail_control_system_codename: trusty
    opencontrail_control_node01_hostname: ntw01
    opencontrail_control_node02_hostname: ntw02
    opencontrail_control_node03_hostname: ntw03
  reclass:
    storage:
      node:
        opencontrail_control_node01:
          classes: ['cluster.${_param:cluster_name}.opencontrail.control']
          name: ${_param:opencontrail_control_node01_hostname}
          domain: ${_param:cluster_domain}
          params:
            single_address: ${_param:opencontrail_control_node01_address}
            keepalived_vip_priority: 103
            linux_system_codename: ${_param:opencontrail_control_system_codename}
            salt_master_host: ${_param:reclass_config_master}
        opencontrail_control_node02:
          classes: ['cluster.${_param:cluster_name}.opencontrail.control']
          name: ${_param:opencontrail_control_node02_hostname}
          domain: ${_param:cluster_domain}
          params:
            single_address: ${_param:opencontrail_control_node02_address}
            keepalived_vip_priority: 102
            linux_system_codename: ${_param:opencontrail_control_system_codename}
            salt_master_host: ${_param:reclass_config_master}
        opencontrail_control_node03:
          classes: ['cluster.${_param:cluster_name}.opencontrail.control']
          name: ${_param:opencontrail_control_node03_hostname}
          domain: ${_param:cluster_domain}
          params:
            single_address: ${_param:opencontrail_control_node03_address}
            keepalived_vip_priority: 101
            linux_system_codename: ${_param:opencontrail_control_system_codename}
            salt_master_host: ${_param:reclass_config_master}
