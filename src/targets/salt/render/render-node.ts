import type { Preview, RenderOptions } from '../../../spec/preview';
import type { Value } from '../../../yaml/value';
import { renderDockerDaemon } from './host/docker-daemon';
import { renderDockerProxy } from './host/docker-proxy';
import { renderEtcdDefaults } from './host/etcd-defaults';
import { renderResolvConf } from './host/resolv-conf';
import { renderInterfaces } from './interfaces/interfaces-file';
import { networkStates } from './interfaces/network-states';
import { renderRouteScripts } from './interfaces/route-scripts';
import { renderKubeletDefaults } from './kubelet/kubelet-defaults';
import { renderEngineFiles } from './kubernetes/engine-files';

/** The files that Salt would write, or try to write, on a node with this pillar. */
export function renderNode(pillar: Value, options: RenderOptions = {}): Preview[] {
  const states = networkStates(pillar);
  return [
    ...renderKubeletDefaults(pillar, options),
    ...renderDockerDaemon(pillar),
    ...renderDockerProxy(pillar),
    ...(states
      ? [
          ...renderInterfaces(pillar, states),
          ...renderRouteScripts(states),
          ...renderResolvConf(pillar, states),
        ]
      : []),
    ...renderEtcdDefaults(pillar),
    ...renderEngineFiles(pillar, options),
  ];
}
