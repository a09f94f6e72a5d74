parameters:
  kubernetes:
    pool:
      network:
        calico:
          enabled: ${_param:kubernetes_calico_enabled}
          image: ${_param:kubernetes_calico_image}
          cni_image: ${_param:kubernetes_calico_cni_image}
          calicoctl_image: ${_param:kubernetes_calico_calicoctl_image}
          # Left alone, Calico would create a pool of its own, 192.168.0.0/16.
          no_default_pools: true
          policy:
            enabled: ${_param:kubernetes_calico_policy_enabled}
          etcd:
            ssl:
              enabled: true
            ~members: ${_param:etcd_members}
  linux:
    system:
      # The formula has no key for the pod range, so calico-node applies this pool as it starts.
      file:
        /etc/calico/ip-pool.yml:
          contents: |
            apiVersion: projectcalico.org/v3
            kind: IPPool
            metadata:
              name: pods-${_param:calico_private_network}-${_param:calico_private_netmask}
            spec:
              cidr: ${_param:calico_private_network}/${_param:calico_private_netmask}
              natOutgoing: ${_param:calico_nat_outgoing}
              ipipMode: ${_param:calico_ipip_mode}
        /etc/systemd/system/calico-node.service.d/ip-pool.conf:
          contents: |
            [Service]
            ExecStartPre=-/usr/bin/calicoctl apply -f /etc/calico/ip-pool.yml
