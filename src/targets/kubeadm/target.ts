import { LRUCache } from 'lru-cache';
import { clusterFolder } from '../../project/class-names';
import type { Files } from '../../reclass/files';
import { byKeys } from '../../yaml/revised-map';
import { interfacesForm } from '../linux/network/interfaces-form';
import { racksForm } from '../linux/network/racks-form';
import { routesForm } from '../linux/network/routes-form';
import { poolForm } from '../linux/pool-form';
import type { FullTarget } from '../target';
import { addOnsForm } from './charts/add-ons-form';
import { clusterAddOns } from './charts/cluster-add-ons';
import { kubeadmEngineForm } from './charts/engine-form';
import { setKubeadmEngine } from './charts/set-engine';
import { kubeadmDeployment } from './deploy/deployment';
import { kubeadmEffects } from './deploy/effects';
import { mirrorLists } from './deploy/mirror-lists';
import { listControlNodes } from './follow-control-nodes';
import { labelZones, spanSegments } from './follow-racks';
import { bgpForm } from './forms/bgp-form';
import { kubeadmClusterForm } from './forms/cluster-form';
import { firewallForm } from './forms/firewall-form';
import { kubeadmKubeletForm } from './forms/kubelet-form';
import { machinesForm } from './forms/machines-form';
import { runtimeForm } from './forms/runtime-form';
import { signInForm } from './forms/sign-in-form';
import { kubeadmPillarKeys } from './keys/pillar-keys';
import { kubeadmTraits } from './node-traits';
import { kubeadmOperations } from './operations';
import { kubeadmPresentation } from './presentation';
import { readKubeadmNode } from './read-node';
import { renderKubeadmNode } from './render/render-node';
import { kubeadmChecks } from './rules/kubeadm-checks';
import { kubeadmSkeleton } from './scaffold/skeleton';

/** By pattern, so that the answer costs no parsing and outlasts a syntax error. */
function hasOwnKey(text: string): boolean {
  if (!text.includes('kubeadm')) return false;
  const margin = /^ +(?=[^\s#])/m.exec(text.slice(text.search(/^\W?parameters:/m)))?.[0];
  return margin !== undefined && new RegExp(`^${margin}["']?kubeadm["']?:`, 'm').test(text);
}

// A Salt model is searched whole after each edit, and may hold megabytes.
const verdicts = new LRUCache<string, boolean>({
  maxSize: 8_000_000,
  sizeCalculation: (_, text) => text.length + 100,
  memoMethod: hasOwnKey,
});
const classPaths = byKeys((paths: string[]) => paths.filter((path) => path.startsWith('classes/')));

function recognises(files: Files, cluster: string | undefined): boolean {
  const folder = cluster === undefined ? 'classes/' : clusterFolder(cluster);
  return classPaths(files).some((path) => path.startsWith(folder) && verdicts.memo(files.get(path) ?? ''));
}

/** Today's Kubernetes, deployed with kubeadm by the playbook that we export. */
export const kubeadm: FullTarget = {
  id: 'kubeadm',
  label: 'kubeadm',
  recognises,
  families: [4, 6],
  keys: kubeadmPillarKeys,
  standIn: () => new Map(),
  hasBareNodeFiles: true,
  readNode: readKubeadmNode,
  render: (pillar, _, shared) => renderKubeadmNode(pillar, shared?.() ?? pillar),
  checks: kubeadmChecks,
  presentation: kubeadmPresentation,
  views: (pillar, _, project) =>
    new Map([
      ...project.render(pillar).map((preview) => [preview.path, () => preview] as const),
      ...[...clusterAddOns(project).files, ...mirrorLists(project)].map(
        ([path, file]) => [`deploy/${path}`, file] as const,
      ),
    ]),
  hostEntriesPath: ['linux', 'network', 'host'],
  innerKeys: { domain: /:(dnsDomain|clusterDomain)$/, address: /:(podSubnet|serviceSubnet|clusterDNS)(:|$)/ },
  followControlNodes: listControlNodes,
  labelZones,
  spanSegments,
  overrideTopics: [
    ['routes', /^linux:network:(resolv|interface:[^:]+:route)/],
    ['interfaces', /^linux:network:interface/],
    ['docker', /^kubeadm:(runtime|kubelet:containerLogMax)/],
    ['kubelet', /^kubeadm:(kubelet|node)/],
  ],
  deployment: kubeadmDeployment,
  operations: kubeadmOperations,
  effects: kubeadmEffects,
  scaffold: { baseLayer: new Map(), skeleton: kubeadmSkeleton },
  setEngine: setKubeadmEngine,
  traits: kubeadmTraits,
  forms: {
    cluster: kubeadmClusterForm,
    machines: machinesForm,
    pool: poolForm(interfacesForm, {
      docker: runtimeForm,
      kubelet: kubeadmKubeletForm,
      machines: (project, scope) =>
        machinesForm(project, scope).filter(({ id }) => id === 'operating-system'),
    }),
    racks: racksForm,
    interfaces: interfacesForm,
    routes: routesForm,
    engine: kubeadmEngineForm,
    docker: runtimeForm,
    kubelet: kubeadmKubeletForm,
    addons: addOnsForm,
    firewall: firewallForm,
    bgp: bgpForm,
    'sign-in': signInForm,
  },
};
