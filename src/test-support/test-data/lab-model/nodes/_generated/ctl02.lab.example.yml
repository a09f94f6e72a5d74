classes:
- cluster.lab.kubernetes.control
parameters:
  _param:
    salt_master_host: 172.20.0.5
    linux_system_codename: xenial
    single_address: 172.20.1.12
    deploy_address: 172.20.0.12
    keepalived_vip_priority: 102
  linux:
    system:
      name: ctl02
      domain: lab.example
      cluster: default
      environment: prd
