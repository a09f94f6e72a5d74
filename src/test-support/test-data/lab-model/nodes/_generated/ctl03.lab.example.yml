classes:
- cluster.lab.kubernetes.control
parameters:
  _param:
    salt_master_host: 172.20.0.5
    linux_system_codename: xenial
    single_address: 172.20.1.13
    deploy_address: 172.20.0.13
    keepalived_vip_priority: 101
  linux:
    system:
      name: ctl03
      domain: lab.example
      cluster: default
      environment: prd
