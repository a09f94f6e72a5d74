# Docker on a node that runs no kubelet.
classes:
- service.docker.host
parameters:
  docker:
    host:
      pkgs: [docker.io, python-docker]
