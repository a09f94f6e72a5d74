# What every node of this cluster shares.
classes:
- cluster.CLUSTER.infra
- cluster.CLUSTER.kubernetes
