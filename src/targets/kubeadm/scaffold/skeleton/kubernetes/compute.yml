classes:
- cluster.CLUSTER
parameters:
  kubeadm:
    node:
      role: compute
