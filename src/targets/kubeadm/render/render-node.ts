import type { Preview } from '../../../spec/preview';
import { dig, isMapping, type Value } from '../../../yaml/value';
import { renderApt } from './apt';
import { renderHaproxy, renderKeepalived } from './balancer';
import { renderAdmission, renderAuditPolicy } from './cluster-config';
import { renderKubeletFiles } from './kubelet-config';
import {
  renderAdmins,
  renderAuthority,
  renderModules,
  renderNames,
  renderSysctl,
  renderTimeServers,
} from './machine';
import { renderNetplan } from './netplan';
import { renderProxy } from './proxy';
import { Reading } from './reading';
import { isControl, renderKubeadmFiles } from './registration';
import { renderRuntime } from './runtime';
import { renderAuthentication } from './sign-in';

type Renderer = (node: Reading, cluster: Reading) => Preview | Preview[];

const onControl =
  (render: Renderer): Renderer =>
  (node, cluster) =>
    isControl(node) ? render(node, cluster) : [];

/** Neighbours mostly share these sections of `kubeadm`, and then a file that is made of no others. */
function fromSections(names: readonly string[], render: Renderer): Renderer {
  const latest = new WeakMap<object, { sections: (Value | undefined)[]; files: ReturnType<Renderer> }>();
  return (node, cluster) => {
    const sections = names.map((name) => dig(node.pillar, 'kubeadm', name));
    const shared = isMapping(cluster.pillar) ? cluster.pillar : {};
    const known = latest.get(shared);
    if (known?.sections.every((section, index) => section === sections[index])) return known.files;
    const own = new Map(names.map((name, index) => [name, sections[index] ?? null]));
    const files = render(new Reading(new Map([['kubeadm', own]])), cluster);
    latest.set(shared, { sections, files });
    return files;
  };
}

const renderers: readonly Renderer[] = [
  fromSections(['kubelet', 'cluster', 'runtime'], renderKubeletFiles),
  renderKubeadmFiles,
  renderNetplan,
  renderRuntime,
  renderHaproxy,
  renderKeepalived,
  onControl(renderAuditPolicy),
  onControl(renderAdmission),
  onControl(renderAuthentication),
  renderNames,
  renderModules,
  renderSysctl,
  renderTimeServers,
  renderAdmins,
  renderProxy,
  renderApt,
  renderAuthority,
];

/** The files of a node. `shared` is the pillar of the cluster's own class, before any role or node. */
export function renderKubeadmNode(pillar: Value, shared: Value): Preview[] {
  if (new Reading(pillar).key('kubeadm:node:role').value === undefined) return [];
  return renderers.flatMap((render) => render(new Reading(pillar), new Reading(shared)));
}
