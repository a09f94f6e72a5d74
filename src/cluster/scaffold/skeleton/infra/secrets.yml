# Whoever reads this file controls the cluster. Encrypt it, or keep it out of shared repositories.
parameters:
  _param:
    kubernetes_admin_password: SECRET
    kubernetes_admin_token: SECRET
    kubernetes_kubelet_token: SECRET
    kubernetes_kube-proxy_token: SECRET
    kubernetes_scheduler_token: SECRET
    kubernetes_controller-manager_token: SECRET
    kubernetes_dns_token: SECRET
    etcd_initial_token: SECRET
    keepalived_k8s_apiserver_vip_password: SECRET
