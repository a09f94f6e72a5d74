applications:
- salt
parameters:
  salt:
    minion:
      enabled: true
      source: {engine: pkg}
      max_event_size: 100000000
      master:
        host: ${_param:salt_master_host}
      # The CA's certificate and the nodes' host entries travel through the mine.
      mine:
        interval: 60
        module:
          grains.items: []
