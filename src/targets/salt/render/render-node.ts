import type { Preview, RenderOptions } from '../../../spec/preview';
import type { Value } from '../../../yaml/value';
import { dockerDaemonPath, renderDockerDaemon } from './host/docker-daemon';
import { etcdDefaultsPath, renderEtcdDefaults } from './host/etcd-defaults';
import { renderResolvConf, resolvConfPath } from './host/resolv-conf';
import { interfacesPath, renderInterfaces } from './interfaces/interfaces-file';
import { renderRouteScripts, routeScriptsPath } from './interfaces/route-scripts';
import { kubeletDefaultsPath, renderKubeletDefaults } from './kubelet/kubelet-defaults';
import { renderEngineFiles } from './kubernetes/engine-files';

type Renderer = (pillar: Value, options: RenderOptions) => Preview[];

/** Each renderer, with how the paths of its files begin. */
const renderers: [string, Renderer][] = [
  [kubeletDefaultsPath, renderKubeletDefaults],
  [dockerDaemonPath, renderDockerDaemon],
  [interfacesPath, renderInterfaces],
  [routeScriptsPath, renderRouteScripts],
  [resolvConfPath, renderResolvConf],
  [etcdDefaultsPath, renderEtcdDefaults],
  ['/etc/', renderEngineFiles],
];

/** The files that Salt would write, or try to write, on a node with this pillar. */
export function renderNode(pillar: Value, options: RenderOptions = {}): { previews: Preview[] } {
  return { previews: renderers.flatMap(([, render]) => render(pillar, options)) };
}

/** One of those files, or undefined where Salt leaves it alone. */
export function renderFile(pillar: Value, path: string, options: RenderOptions = {}): Preview | undefined {
  const render = renderers.find(([start]) => path.startsWith(start))?.[1];
  return render?.(pillar, options).find((preview) => preview.path === path);
}
