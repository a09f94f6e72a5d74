parameters:
  salt:
    master:
      enabled: true
