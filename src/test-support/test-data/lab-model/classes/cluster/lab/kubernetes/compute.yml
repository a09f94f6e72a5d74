classes:
- system.kubernetes.pool.cluster
- cluster.lab
parameters:
  docker:
    host:
      options:
        bip: 172.31.255.1/24  # clear of the office network
  kubernetes:
    common:
      hyperkube:
        image: ${_param:kubernetes_hyperkube_image}
    pool:
      kubelet:
        fail_on_swap: ${_param:kubelet_fail_on_swap}
      # The flat layout of formula 2017.09
      network:
        engine: calico
        image: ${_param:kubernetes_calico_image}
        calicoctl:
          image: ${_param:kubernetes_calicoctl_image}
        cni:
          image: ${_param:kubernetes_calico_cni_image}
  linux:
    network:
      interface:
        ens3: ${_param:linux_deploy_interface}
        ens4: ${_param:linux_single_interface}
