# Members are each other's clients, so this one serves both ways.
parameters:
  salt:
    minion:
      cert:
        etcd_server:
          common_name: ${linux:system:name}
          alternative_names: DNS:${linux:network:fqdn},DNS:${linux:system:name},IP:${_param:cluster_local_address},IP:${_param:cluster_vip_address},IP:127.0.0.1
          signing_policy: cert_open
          key_usage: digitalSignature,keyEncipherment
          extended_key_usage: serverAuth,clientAuth
          authority: ${_param:salt_minion_ca_authority}
          host: ${_param:salt_minion_ca_host}
          user: etcd
          group: etcd
          ca_file: /var/lib/etcd/ca.pem
          cert_file: /var/lib/etcd/etcd-server.crt
          key_file: /var/lib/etcd/etcd-server.key
