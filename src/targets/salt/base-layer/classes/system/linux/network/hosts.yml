# The node's own entry in /etc/hosts.
parameters:
  linux:
    network:
      host:
        localhost_hostname:
          names: ['${linux:network:fqdn}', '${linux:network:hostname}']
          address: ${_param:single_address}
