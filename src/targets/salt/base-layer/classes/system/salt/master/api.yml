# Salt's REST API. A new cluster does without it.
parameters:
  _param:
    salt_master_api_port: 6969
    salt_master_api_permissions: ['.*', '@jobs', '@runner', '@wheel']
  salt:
    api:
      enabled: true
      bind: {address: '${_param:single_address}', port: '${_param:salt_master_api_port}'}
