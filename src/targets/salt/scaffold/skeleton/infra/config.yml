# The Salt master: it serves the model, writes the node files and signs the certificates.
classes:
- system.salt.master.pkg
- system.salt.minion.ca.salt_master
- system.salt.minion.cert.k8s_server
- system.reclass.storage.salt
- cluster.CLUSTER
- cluster.CLUSTER.kubernetes.compute_nodes
- cluster.CLUSTER.infra.nodes
parameters:
  _param:
    single_address: ${_param:infra_config_address}
    deploy_address: ${_param:infra_config_deploy_address}
    salt_master_host: ${_param:infra_config_deploy_address}
    reclass_config_master: ${_param:infra_config_deploy_address}
    salt_master_base_environment: prd
    # To have the Salt master pull the model, name the repository and set the engine below to git.
    reclass_data_repository: none
    reclass_data_revision: master
  reclass:
    storage:
      data_source:
        engine: local
  salt:
    master:
      # The CA signs whatever an accepted minion asks for, so keys are accepted by hand.
      accept_policy: preseed
    minion:
      cert:
        k8s_server:
          alternative_names: ${_param:kubernetes_control_alternative_names},DNS:kubernetes,DNS:kubernetes.default,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.${_param:kubernetes_cluster_domain}
