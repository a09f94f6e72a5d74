import { interfacesForm } from '../linux/network/interfaces-form';
import { routesForm } from '../linux/network/routes-form';
import type { FullTarget } from '../target';
import { addonsForm } from './addons/addons-form';
import { baseLayer } from './base-layer/base-layer';
import { flatBaseLayer, isFlatCluster } from './base-layer/flat-layout';
import { clusterForm } from './cluster/cluster-form';
import { dockerForm } from './docker/docker-form';
import { engineForm } from './engine/engine-form';
import { pillarKeys } from './keys/pillar-keys';
import { kubeletForm } from './kubelet/kubelet-form';
import { offeredViews } from './offered-views';
import { saltPresentation } from './presentation';
import { readSaltNode } from './read-node';
import { renderNode } from './render/render-node';

/** The Salt formulas of 2018, which existing sites run. */
export const salt: FullTarget = {
  id: 'salt',
  label: 'Salt',
  keys: pillarKeys,
  standIn: (files, cluster) => (isFlatCluster(files, cluster) ? flatBaseLayer() : baseLayer),
  readNode: readSaltNode,
  render: (pillar, options) => renderNode(pillar, options).previews,
  presentation: saltPresentation,
  views: offeredViews,
  forms: {
    cluster: clusterForm,
    interfaces: interfacesForm,
    routes: routesForm,
    engine: engineForm,
    docker: dockerForm,
    kubelet: kubeletForm,
    addons: addonsForm,
  },
};
