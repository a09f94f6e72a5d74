applications:
- haproxy
parameters:
  haproxy:
    proxy:
      enabled: true
      mode: tcp
