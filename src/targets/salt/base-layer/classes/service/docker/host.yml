applications:
- docker
parameters:
  docker:
    host:
      enabled: true
      options:
        log-driver: json-file
        log-opts:
          max-size: 50m
