# Each project's own public build. OpenContrail has none for this formula, so those are MCP's.
parameters:
  _param:
    kubernetes_hyperkube_repo: registry.k8s.io
    kubernetes_hyperkube_image: ${_param:kubernetes_hyperkube_repo}/hyperkube-amd64:v1.11.10
    kubernetes_pause_image: ${_param:kubernetes_hyperkube_repo}/pause-amd64:3.1
    kubernetes_docker_package: docker.io

    kubernetes_cniplugins_source: https://github.com/containernetworking/plugins/releases/download/v0.7.1/cni-plugins-amd64-v0.7.1.tgz
    kubernetes_cniplugins_source_hash: md5=e7e5751d43456f69ea1ed043647e0377
    kubernetes_containerd_source: https://github.com/kubernetes-sigs/cri-tools/releases/download/v1.12.0/crictl-v1.12.0-linux-amd64.tar.gz
    kubernetes_containerd_source_hash: md5=ff60b9ddfa5617f7ed14b3f3b6a60056

    kubernetes_calico_image: quay.io/calico/node:v3.1.3
    kubernetes_calico_cni_image: quay.io/calico/cni:v3.1.3
    kubernetes_calico_calicoctl_image: quay.io/calico/ctl:v3.1.3
    kubernetes_calico_kube_controllers_image: quay.io/calico/kube-controllers:v3.1.3
    kubernetes_flannel_image: quay.io/coreos/flannel:v0.10.0-amd64

    kubernetes_contrail_cni_repo: docker-prod-local.artifactory.mirantis.com/mirantis/kubernetes
    kubernetes_contrail_cni_image: ${_param:kubernetes_contrail_cni_repo}/contrail-cni:v1.2.0
    kubernetes_contrail_network_controller_image: ${_param:kubernetes_contrail_cni_repo}/contrail-integration/contrail-network-controller:v1.2.0

    kubernetes_coredns_image: coredns/coredns:1.2.2
    kubernetes_corends_etcd_operator_image: quay.io/coreos/etcd-operator:v0.9.2
    kubernetes_kubedns_image: registry.k8s.io/k8s-dns-kube-dns-amd64:1.14.10
    kubernetes_dnsmasq_image: registry.k8s.io/k8s-dns-dnsmasq-amd64:1.14.10
    kubernetes_sidecar_image: registry.k8s.io/k8s-dns-sidecar-amd64:1.14.10
    kubernetes_dns_autoscaler_image: registry.k8s.io/cluster-proportional-autoscaler-amd64:1.1.2
    kubernetes_dashboard_image: registry.k8s.io/kubernetes-dashboard-amd64:v1.10.1
    kubernetes_externaldns_image: registry.opensource.zalan.do/teapot/external-dns:v0.5.8
    kubernetes_virtlet_image: mirantis/virtlet:v1.4.1
    kubernetes_criproxy_version: v0.12.0
    kubernetes_criproxy_checksum: md5=371cacd3d8568eb88425498b48a649dd
