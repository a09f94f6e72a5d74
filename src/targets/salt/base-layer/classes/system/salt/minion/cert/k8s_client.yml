# The file names are those in the formula's kubeconfigs; the common names are those that RBAC knows.
parameters:
  salt:
    minion:
      cert:
        k8s_client:
          <<: &client
            signing_policy: cert_client
            authority: ${_param:salt_minion_ca_authority}
            host: ${_param:salt_minion_ca_host}
            ca_file: /etc/kubernetes/ssl/ca-kubernetes.crt
          common_name: system:node:${linux:system:name}
          organization_name: system:nodes
          cert_file: /etc/kubernetes/ssl/kubelet-client.crt
          key_file: /etc/kubernetes/ssl/kubelet-client.key
        k8s_proxy:
          <<: *client
          common_name: system:kube-proxy
          cert_file: /etc/kubernetes/ssl/kube-proxy-client.crt
          key_file: /etc/kubernetes/ssl/kube-proxy-client.key
        k8s_scheduler:
          <<: *client
          common_name: system:kube-scheduler
          cert_file: /etc/kubernetes/ssl/kube-scheduler-client.crt
          key_file: /etc/kubernetes/ssl/kube-scheduler-client.key
        k8s_controller_manager:
          <<: *client
          common_name: system:kube-controller-manager
          cert_file: /etc/kubernetes/ssl/kube-controller-manager-client.crt
          key_file: /etc/kubernetes/ssl/kube-controller-manager-client.key
