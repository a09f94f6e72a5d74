parameters:
  _param:
    kubernetes_calico_enabled: true

    # The pod range, and how its traffic travels
    calico_private_network: 10.128.0.0
    calico_private_netmask: 16
    calico_nat_outgoing: true
    calico_ipip_mode: Never
    kubernetes_calico_policy_enabled: false

    kubernetes_calico_image: quay.io/calico/node:v3.1.3
    kubernetes_calico_cni_image: quay.io/calico/cni:v3.1.3
    kubernetes_calico_calicoctl_image: quay.io/calico/ctl:v3.1.3
    kubernetes_calico_kube_controllers_image: quay.io/calico/kube-controllers:v3.1.3
