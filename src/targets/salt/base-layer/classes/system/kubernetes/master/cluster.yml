# A control node: the API server, behind HAProxy on a virtual address.
classes:
- service.haproxy.proxy.single
- service.kubernetes.master.cluster
- system.haproxy.proxy.listen.kubernetes.apiserver
- system.keepalived.cluster.instance.kube_api_server_vip
- system.kubernetes.common
parameters:
  kubernetes:
    master:
      # systemd services, not static pods.
      container: false
      kubelet:
        fail_on_swap: ${_param:kubelet_fail_on_swap}
      network:
        flannel: {enabled: '${_param:kubernetes_flannel_enabled}'}
        opencontrail: {enabled: '${_param:kubernetes_opencontrail_enabled}'}
        calico:
          enabled: ${_param:kubernetes_calico_enabled}
          kube_controllers_image: ${_param:kubernetes_calico_kube_controllers_image}
