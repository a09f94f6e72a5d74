import { racksForm } from '../linux/network/racks-form';
import { poolForm } from '../linux/pool-form';
import type { FullTarget } from '../target';
import { addonsForm } from './addons/addons-form';
import { baseLayer } from './base-layer/base-layer';
import { flatBaseLayer, isFlatCluster } from './base-layer/flat-layout';
import { clusterForm } from './cluster/cluster-form';
import { dockerForm } from './docker/docker-form';
import { saltEffects } from './effects';
import { engineForm } from './engine/engine-form';
import { setEngine } from './engine/set-engine';
import { pillarKeys } from './keys/pillar-keys';
import { kubeletForm } from './kubelet/kubelet-form';
import { saltTraits } from './kubelet/node-traits';
import { labelZones } from './kubelet/zone-label';
import { followDeviceAgents } from './network/device-agents';
import { saltInterfacesForm, saltRoutesForm } from './network/network-forms';
import { routeToSegments } from './network/segment-routes';
import { followControlNodes } from './nodes/follow-control-nodes';
import { readReclassOptions } from './nodes/reclass-options';
import { registration } from './nodes/registration';
import { offeredViews } from './offered-views';
import { saltPresentation } from './presentation';
import { readSaltNode } from './read-node';
import { renderNode } from './render/render-node';
import { saltChecks } from './rules/salt-checks';
import { skeletonOf } from './scaffold/skeleton';
import { regenerateSecrets } from './secrets/regenerate-secrets';
import { followDirectHosts, saltFirewallForm } from './site/firewall-form';
import { saltSignInForm } from './site/sign-in-form';

/** The Salt formulas of 2018, which existing sites run. */
export const salt: FullTarget = {
  id: 'salt',
  label: 'Salt',
  families: [4],
  keys: pillarKeys,
  standIn: (files, cluster) => (isFlatCluster(files, cluster) ? flatBaseLayer() : baseLayer),
  readNode: readSaltNode,
  checks: saltChecks,
  render: renderNode,
  presentation: saltPresentation,
  views: offeredViews,
  reclassOptions: { path: ['salt', 'master', 'pillar'], read: readReclassOptions },
  hostEntriesPath: ['linux', 'network', 'host'],
  innerKeys: {
    domain: /kubernetes_cluster_domain|^kubernetes:/,
    address: /(private|pod_|service_address|internal_api|cluster_dns)[^:]*$|:bip$/,
  },
  followControlNodes(draft, change) {
    followControlNodes(draft, change);
    followDirectHosts(draft);
  },
  labelZones,
  followSegments(draft) {
    routeToSegments(draft);
    followDirectHosts(draft);
  },
  followNetwork: followDeviceAgents,
  renewSecrets: (draft) => regenerateSecrets(draft, {}),
  registration,
  overrideTopics: [
    ['routes', /^linux:network:(resolv|interface:[^:]+:route)/],
    ['interfaces', /^linux:network:interface/],
    ['docker', /docker/],
    ['kubelet', /kubelet|^kubernetes:(pool|master):/],
  ],
  effects: saltEffects,
  scaffold: { baseLayer, skeleton: skeletonOf },
  setEngine,
  traits: saltTraits,
  forms: {
    cluster: clusterForm,
    racks: racksForm,
    pool: poolForm(saltInterfacesForm, { docker: dockerForm, kubelet: kubeletForm }),
    interfaces: saltInterfacesForm,
    routes: saltRoutesForm,
    engine: engineForm,
    docker: dockerForm,
    kubelet: kubeletForm,
    addons: addonsForm,
    firewall: saltFirewallForm,
    'sign-in': saltSignInForm,
  },
};
