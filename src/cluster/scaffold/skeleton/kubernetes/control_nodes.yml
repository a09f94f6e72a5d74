# The control nodes, and the lists that name each of them. Every node includes this class.
parameters:
  _param:
    etcd_members: []
    kubernetes_apiserver_backends: []
    kubernetes_control_alternative_names: IP:${_param:cluster_vip_address},IP:${_param:kubernetes_internal_api_address}
