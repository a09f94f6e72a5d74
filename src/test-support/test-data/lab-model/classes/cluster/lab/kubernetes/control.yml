# A control node is a compute node too.
classes:
- system.etcd.server.cluster
- system.haproxy.proxy.listen.kubernetes.apiserver
- system.kubernetes.master.cluster
- cluster.lab.kubernetes.compute
parameters:
  _param:
    keepalived_vip_interface: ens4
  etcd:
    server:
      setup:
        calico:
          key: /calico/v1/ipam/v4/pool/${_param:calico_private_network}-${_param:calico_private_netmask}
          value: '{"masquerade":true,"cidr":"${_param:calico_private_network}/${_param:calico_private_netmask}"}'
  kubernetes:
    master:
      network:
        engine: calico
