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
      data_source:
        engine: git
        address: ${_param:reclass_data_repository}
        branch: ${_param:reclass_data_revision}
