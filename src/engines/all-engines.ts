import type { Engine } from '../spec/engine';
import { calico } from './calico/engine';
import { cilium } from './cilium/engine';
import { flannel } from './flannel/engine';
import { openContrail3, openContrail4 } from './opencontrail/engine';

/** The first is the default. The wizard imports this list, so an `engine.ts` holds nothing but data. */
export const engines: readonly [Engine, ...Engine[]] = [
  calico,
  cilium,
  flannel,
  openContrail3,
  openContrail4,
];

export const engineIds = engines.map(({ id }) => id);

export function engineById(id: string): Engine {
  const engine = engines.find((each) => each.id === id);
  if (!engine) throw new Error(`There is no network engine ${id}.`);
  return engine;
}
