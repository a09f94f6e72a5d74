classes:
- service.etcd.server.cluster
parameters:
  _param:
    docker_image_etcd: quay.io/coreos/etcd:v3.3.8
  etcd:
    server: {image: '${_param:docker_image_etcd}'}
