import { has, is, type Need, not, on, onByDefault } from './need';

function container(fieldPath: string): Need {
  return {
    at: 'container:*',
    values: 'image variables?:[]:name volumes?:[]:name,mount',
    lists: 'command?',
    also: [{ at: 'variables?:[]', when: [not(has(`${fieldPath}?`))], values: 'value' }],
  };
}

const volume = (hostPath: string): Need => ({
  at: 'volume?:*',
  also: [
    { when: [is('type', hostPath, 'glusterfs')], values: 'path' },
    { when: [is('type', 'glusterfs')], values: 'endpoints' },
    { when: [is('type', 'config_map')], values: 'item:*:key,path' },
  ],
});

/** What Salt creates in the cluster. */
export const controlNeeds: Need = {
  at: 'control?',
  mappings: 'configmap??:*',
  also: [
    {
      at: 'role??:*',
      for: 'a role',
      values: 'name?',
      also: [
        { when: [on('rules?'), onByDefault('enabled?')], lists: 'rules' },
        { when: [onByDefault('enabled?')], values: 'binding?:*:name? binding?:*:subject:*:kind' },
      ],
    },
    {
      at: 'job??:*',
      for: 'a job',
      values: 'job restart_policy node_selector?:[]:key,value',
      also: [container('field_path'), volume('host_path')],
    },
    {
      at: 'service??:*',
      for: 'a service',
      values: 'cluster kind apiVersion service role namespace replicas nodeSelector?:[]:key,value',
      also: [
        { when: [on('enabled')], values: 'type ports:[]:name,port' },
        container('fieldPath'),
        { values: 'container:*:ports?:[]:name,port' },
        {
          at: 'container:*:liveness_probe?,readiness_probe?',
          values: 'initial_delay timeout',
          also: [
            { when: [is('type', 'http')], values: 'path port' },
            { when: [is('type', 'exec')], lists: 'command' },
          ],
        },
        volume('hostPath'),
      ],
    },
  ],
};
