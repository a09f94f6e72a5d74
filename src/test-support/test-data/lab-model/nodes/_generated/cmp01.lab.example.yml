classes:
- cluster.lab.kubernetes.compute
parameters:
  _param:
    salt_master_host: 172.20.0.5
    linux_system_codename: xenial
    single_address: 172.20.1.101
    deploy_address: 172.20.0.101
  linux:
    system:
      name: cmp01
      domain: lab.example
      cluster: default
      environment: prd
