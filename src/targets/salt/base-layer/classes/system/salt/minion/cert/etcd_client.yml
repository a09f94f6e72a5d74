# For the API server and Calico, which both run as root.
parameters:
  salt:
    minion:
      cert:
        etcd_client:
          common_name: ${linux:system:name}
          alternative_names: DNS:${linux:network:fqdn},DNS:${linux:system:name},IP:${_param:cluster_local_address}
          signing_policy: cert_open
          key_usage: digitalSignature,keyEncipherment
          extended_key_usage: clientAuth
          authority: ${_param:salt_minion_ca_authority}
          host: ${_param:salt_minion_ca_host}
          ca_file: /var/lib/etcd/ca.pem
          cert_file: /var/lib/etcd/etcd-client.crt
          key_file: /var/lib/etcd/etcd-client.key
          all_file: /var/lib/etcd/etcd-client.pem
