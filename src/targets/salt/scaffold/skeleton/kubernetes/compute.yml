# Compute nodes only. What control nodes share with them is in common.yml.
classes:
- cluster.CLUSTER.kubernetes.common
parameters:
  salt:
    minion:
      # The system layer would give every node the control plane's own keys.
      cert:
        k8s_scheduler:
          enabled: false
        k8s_controller_manager:
          enabled: false
