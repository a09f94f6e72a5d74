# Whoever reads this file controls the cluster. Encrypt it, or keep it out of shared repositories.
# A node reads its whole pillar, so only the control nodes include this class.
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
