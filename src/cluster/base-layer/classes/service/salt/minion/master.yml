applications:
- salt
parameters:
  salt:
    minion:
      enabled: true
      master:
        host: ${_param:salt_master_host}
      # The CA's certificate and the nodes' host entries travel through the mine.
      mine:
        interval: 60
        module:
          grains.items: []
