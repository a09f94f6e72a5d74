# The Salt master.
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
          # The state would link classes/service/NAME to each formula named here, and fail on this
          # layer's folders. So they are installed by hand, at the revisions in the README.
          formula: {}
  git:
    client: {enabled: true}
