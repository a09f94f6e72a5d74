# Made on the Salt master; the control nodes fetch it from the file server.
parameters:
  _param:
    kubernetes_server_cert_stem: /srv/salt/env/${_param:salt_master_base_environment}/_certs/kubernetes/kubernetes-server
  salt:
    minion:
      cert:
        k8s_server:
          common_name: kubernetes-server
          alternative_names: DNS:kubernetes.default,DNS:kubernetes.default.svc,IP:${_param:kubernetes_internal_api_address},IP:${_param:cluster_vip_address},IP:${_param:cluster_node01_address},IP:${_param:cluster_node02_address},IP:${_param:cluster_node03_address}
          signing_policy: cert_server
          authority: ${_param:salt_minion_ca_authority}
          host: ${_param:salt_minion_ca_host}
          cert_file: ${_param:kubernetes_server_cert_stem}.crt
          key_file: ${_param:kubernetes_server_cert_stem}.key
          all_file: ${_param:kubernetes_server_cert_stem}.pem
