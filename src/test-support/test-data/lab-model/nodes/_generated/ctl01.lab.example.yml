classes:
- cluster.lab.kubernetes.control
parameters:
  _param:
    salt_master_host: 172.20.0.5
    linux_system_codename: xenial
    single_address: 172.20.1.11
    deploy_address: 172.20.0.11
    keepalived_vip_priority: 103
  linux:
    system:
      name: ctl01
      domain: lab.example
      cluster: default
      environment: prd
