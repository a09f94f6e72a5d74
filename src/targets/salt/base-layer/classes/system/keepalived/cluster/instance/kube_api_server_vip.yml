applications:
- keepalived
parameters:
  _param:
    keepalived_vip_priority: 101
    keepalived_vip_interface: ens3
    keepalived_k8s_apiserver_vip_interface: ${_param:keepalived_vip_interface}
    keepalived_k8s_apiserver_vip_address: ${_param:kubernetes_control_address}
    # A secret that every cluster has, for those that set none for VRRP.
    keepalived_k8s_apiserver_vip_password: ${_param:etcd_initial_token}
  keepalived:
    cluster:
      enabled: true
      instance:
        kube_apiserver_vip:
          virtual_router_id: 60
          priority: ${_param:keepalived_vip_priority}
          interface: ${_param:keepalived_k8s_apiserver_vip_interface}
          address: ${_param:keepalived_k8s_apiserver_vip_address}
          password: ${_param:keepalived_k8s_apiserver_vip_password}
          track_script: k8s_vip
      # The address leaves a node that can no longer serve the API.
      vrrp_scripts:
        k8s_vip:
          content: systemctl is-active --quiet haproxy && systemctl is-active --quiet kube-apiserver
          interval: 10
          rise: 1
          fall: 1
