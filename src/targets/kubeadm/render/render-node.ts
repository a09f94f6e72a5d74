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

/** The files of a node. `shared` is the pillar of the cluster's own class, before any role or node. */
export function renderKubeadmNode(pillar: Value, shared: Value): Preview[] {
  if (new Reading(pillar).key('kubeadm:node:role').value === undefined) return [];
  return renderers.flatMap((render) => render(new Reading(pillar), new Reading(shared)));
}
