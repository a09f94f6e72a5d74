# The compute nodes' names and addresses. Only the Salt master and the control nodes include this
# class, so a compute node's pillar does not grow with the cluster.
parameters:
  _param: {}
