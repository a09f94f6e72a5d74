classes:
- cluster.CLUSTER
parameters:
  kubeadm:
    node:
      role: control
