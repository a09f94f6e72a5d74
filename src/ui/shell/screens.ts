import { type ComponentType, lazy } from 'react';
import type { Section } from './sections';

/** Each screen is its module's default export, and is fetched when first shown. */
export const screens: Partial<Record<Section, ComponentType>> = {
  overview: lazy(() => import('../overview/overview-screen')),
  control: lazy(() => import('../nodes/control-screen')),
  compute: lazy(() => import('../nodes/compute-screen')),
  engine: lazy(() => import('../engine/engine-screen')),
  addons: lazy(() => import('../addons/addons-screen')),
  files: lazy(() => import('../files/files-screen')),
  review: lazy(() => import('../review/review-screen')),
};
