# Compute nodes only. What control nodes share with them is in common.yml.
classes:
- cluster.CLUSTER.kubernetes.common
