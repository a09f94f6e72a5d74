parameters:
  _param:
    # Made up for the tests.
    kubernetes_admin_user: admin
    kubernetes_admin_password: vN3qLx8TzR5mKc2WdY7h
    kubernetes_kubelet_token: Gs6PbJ4nXe9UaF2rMw8k
    etcd_initial_token: Zt7HcV3yQd5LoB9iSu4e

    kubernetes_hyperkube_image: registry.example/hyperkube-amd64:v1.8.5
    kubernetes_calico_image: registry.example/calico/node:v2.6.5
    kubernetes_calicoctl_image: registry.example/calico/ctl:v1.6.3
    kubernetes_calico_cni_image: registry.example/calico/cni:v1.11.2
    kubelet_fail_on_swap: True

    # Names and addresses
    kubernetes_internal_api_address: 10.254.0.1
    kubernetes_control_address: 172.20.1.10
    kubernetes_control_node01_hostname: ctl01
    kubernetes_control_node02_hostname: ctl02
    kubernetes_control_node03_hostname: ctl03
    kubernetes_control_node01_address: 172.20.1.11
    kubernetes_control_node02_address: 172.20.1.12
    kubernetes_control_node03_address: 172.20.1.13
    kubernetes_control_node01_deploy_address: 172.20.0.11
    kubernetes_control_node02_deploy_address: 172.20.0.12
    kubernetes_control_node03_deploy_address: 172.20.0.13

    # etcd
    cluster_vip_address: ${_param:kubernetes_control_address}
    cluster_local_address: ${_param:single_address}
    cluster_node01_hostname: ${_param:kubernetes_control_node01_hostname}
    cluster_node01_address: ${_param:kubernetes_control_node01_address}
    cluster_node01_port: 4001
    cluster_node02_hostname: ${_param:kubernetes_control_node02_hostname}
    cluster_node02_address: ${_param:kubernetes_control_node02_address}
    cluster_node02_port: 4001
    cluster_node03_hostname: ${_param:kubernetes_control_node03_hostname}
    cluster_node03_address: ${_param:kubernetes_control_node03_address}
    cluster_node03_port: 4001

    # Pods
    calico_private_network: 10.244.0.0
    calico_private_netmask: 16
  linux:
    network:
      host:
        ctl01:
          address: ${_param:kubernetes_control_node01_address}
          names:
          - ${_param:kubernetes_control_node01_hostname}
          - ${_param:kubernetes_control_node01_hostname}.${_param:cluster_domain}
        ctl02:
          address: ${_param:kubernetes_control_node02_address}
          names:
          - ${_param:kubernetes_control_node02_hostname}
          - ${_param:kubernetes_control_node02_hostname}.${_param:cluster_domain}
        ctl03:
          address: ${_param:kubernetes_control_node03_address}
          names:
          - ${_param:kubernetes_control_node03_hostname}
          - ${_param:kubernetes_control_node03_hostname}.${_param:cluster_domain}
