classes:
- cluster.lab.kubernetes
- cluster.lab.infra
- cluster.overrides
