parameters:
  _param:
    kubernetes_flannel_enabled: true
    # The pod range. Each node takes a /24 of it.
    flannel_private_ip_range: 10.128.0.0/16
    kubernetes_flannel_image: quay.io/coreos/flannel:v0.10.0-amd64
