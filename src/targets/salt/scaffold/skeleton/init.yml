# What every node of this cluster shares, the Salt master included.
classes:
- system.linux.system.single
- system.linux.network.hosts
- cluster.CLUSTER.infra
- cluster.CLUSTER.kubernetes
