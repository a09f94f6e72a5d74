# A Salt master that installs the formulas as packages.
applications:
- salt
parameters:
  _param:
    salt_master_base_environment: prd
  salt:
    master:
      enabled: true
      source: {engine: pkg}
      # Minion keys are accepted by hand.
      accept_policy: preseed
      max_event_size: 100000000
      worker_threads: 8
      command_timeout: 10
      base_environment: ${_param:salt_master_base_environment}
      # Minions ask the CA on this node to sign their certificates.
      peer:
        '.*': [x509.sign_remote_certificate]
      environment:
        prd:
          formula:
            docker: {source: pkg, name: salt-formula-docker}
            etcd: {source: pkg, name: salt-formula-etcd}
            haproxy: {source: pkg, name: salt-formula-haproxy}
            keepalived: {source: pkg, name: salt-formula-keepalived}
            kubernetes: {source: pkg, name: salt-formula-kubernetes}
            linux: {source: pkg, name: salt-formula-linux}
            opencontrail: {source: pkg, name: salt-formula-opencontrail}
            reclass: {source: pkg, name: salt-formula-reclass}
            salt: {source: pkg, name: salt-formula-salt}
