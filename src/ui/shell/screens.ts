import { type ComponentType, lazy } from 'react';
import type { Section } from '../route/sections';

/** Each screen is its module's default export, and is fetched when first shown. */
export const screens: Record<Section, ComponentType> = {
  overview: lazy(() => import('../overview/overview-screen')),
  control: lazy(() => import('../nodes/control-screen')),
  compute: lazy(() => import('../nodes/compute-screen')),
  engine: lazy(() => import('../engine/engine-screen')),
  addons: lazy(() => import('../addons/addons-screen')),
  files: lazy(() => import('../files/files-screen')),
  review: lazy(() => import('../review/review-screen')),
  cluster: lazy(() => import('../cluster/cluster-screen')),
  interfaces: lazy(() => import('../interfaces/interfaces-screen')),
  routes: lazy(() => import('../routes/routes-screen')),
  docker: lazy(() => import('../docker/docker-screen')),
  kubelet: lazy(() => import('../kubelet/kubelet-screen')),
};
