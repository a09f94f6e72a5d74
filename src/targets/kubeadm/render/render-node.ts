import { byIdentity } from '../../../spec/by-identity';
import type { Preview } from '../../../spec/preview';
import type { Value } from '../../../yaml/value';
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

const renderers: readonly Renderer[] = [
  renderKubeletFiles,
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

/** By the shared pillar: what each renderer last made, and from what. */
const latestUnder = byIdentity(() => new Map<Renderer, { node: Reading; files: Preview | Preview[] }>());

/** The files of a node. `shared` is the pillar of the cluster's own class, before any role or node. */
export function renderKubeadmNode(pillar: Value, shared: Value): Preview[] {
  if (new Reading(pillar).key('kubeadm:node:role').value === undefined) return [];
  const latest = latestUnder(shared);
  return renderers.flatMap((render) => {
    // Neighbours share most of their pillars, and so most of their files.
    const known = latest.get(render);
    if (known?.node.holdsFor(pillar)) return known.files;
    const node = new Reading(pillar);
    const files = render(node, new Reading(shared));
    latest.set(render, { node, files });
    return files;
  });
}
