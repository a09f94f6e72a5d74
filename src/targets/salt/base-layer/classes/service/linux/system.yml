applications:
- linux
parameters:
  linux:
    network:
      enabled: true
      hostname: ${linux:system:name}
      fqdn: ${linux:network:hostname}.${linux:system:domain}
    system:
      enabled: true
      timezone: UTC
