parameters:
  kubernetes:
    common:
      addons:
        opencontrail:
          kube_manager:
            image: ${_param:kubernetes_opencontrail_kube_manager_image}
          controller:
            image: ${_param:kubernetes_opencontrail_controller_image}
          analytics:
            image: ${_param:kubernetes_opencontrail_analytics_image}
          analyticsdb:
            image: ${_param:kubernetes_opencontrail_analyticsdb_image}
    master:
      network:
        # What kube-manager needs to turn pods and services into OpenContrail's networks
        opencontrail:
          enabled: ${_param:kubernetes_opencontrail_enabled}
          version: ${_param:opencontrail_version}
          pod_subnets: ${_param:opencontrail_private_ip_range}
          config:
            api:
              host: ${_param:opencontrail_control_address}
          identity:
            auth_user: admin
            auth_password: ${_param:opencontrail_admin_password}
          message_queue:
            host: ${_param:opencontrail_control_address}
          database:
            members: ${_param:opencontrail_members}
          collector:
            members: ${_param:opencontrail_members}
