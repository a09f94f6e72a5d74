applications:
- docker
parameters:
  docker:
    host:
      enabled: true
      options:
        log-driver: json-file
