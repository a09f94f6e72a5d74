# The Salt master takes its pillars from this model.
applications:
- reclass
parameters:
  salt:
    master:
      pillar: {engine: reclass, data_dir: /srv/salt/reclass}
  reclass:
    storage:
      enabled: true
      base_dir: ${salt:master:pillar:data_dir}
      # Ubuntu 16.04's package is too old for `~key`, so the state must not install it.
      source: {engine: none}
      data_source:
        engine: git
        address: ${_param:reclass_data_repository}
        branch: ${_param:reclass_data_revision}
