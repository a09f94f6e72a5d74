classes:
- cluster.lab.infra.config
parameters:
  _param:
    linux_system_codename: xenial
  linux:
    system:
      name: cfg01
      domain: lab.example
      cluster: default
      environment: prd
