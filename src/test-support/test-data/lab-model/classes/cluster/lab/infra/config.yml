classes:
- system.salt.master.pkg
- system.salt.minion.cert.k8s_server
- system.reclass.storage.system.kubernetes_control_cluster
- cluster.lab
parameters:
  _param:
    single_address: ${_param:infra_config_address}
    deploy_address: ${_param:infra_config_deploy_address}
    reclass_config_master: ${_param:infra_config_deploy_address}
  linux:
    network:
      interface:
        ens3: ${_param:linux_deploy_interface}
        ens4: ${_param:linux_single_interface}
  reclass:
    storage:
      enabled: true
      class_mapping:
        common_node:
          expression: all
          node_param:
            single_address:
              value_template: <<node_control_ip>>
            deploy_address:
              value_template: <<node_deploy_ip>>
            linux_system_codename:
              value_template: <<node_os>>
            salt_master_host:
              value_template: <<node_master_ip>>
        # Machines on loan come and go, so nobody declares them.
        kubernetes_spare:
          expression: <<node_hostname>>__startswith__spare
          node_class:
            value_template:
              - cluster.<<node_cluster>>.kubernetes.compute
      node:
        # The first rack
        kubernetes_compute_rack01:
          name: cmp<<count>>
          domain: ${_param:cluster_domain}
          classes:
          - cluster.${_param:cluster_name}.kubernetes.compute
          repeat:
            count: 3
            start: 1
            digits: 2
            ip_ranges:
              deploy: 172.20.0.101-172.20.0.140
            params:
              single_address:
                value: 172.20.1.<<count>>
                start: 101
              deploy_address:
                value: <<deploy>>
          params:
            salt_master_host: ${_param:reclass_config_master}
            linux_system_codename: xenial
