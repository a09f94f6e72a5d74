import type { Engine } from '../spec/engine';
import { engines } from './all-engines';
import type { KubeadmPart } from './kubeadm-part';

export interface KubeadmEngine extends KubeadmPart {
  readonly engine: Engine;
}

const parts = import.meta.glob<KubeadmPart>('./*/kubeadm/part.ts', { import: 'default', eager: true });

/** By the engine's id, which is also its release's name, in the order of the list of engines. */
export const kubeadmParts: ReadonlyMap<string, KubeadmEngine> = new Map(
  engines.flatMap((engine) => {
    const part = parts[`./${engine.family}/kubeadm/part.ts`];
    return part ? [[engine.id, { ...part, engine }] as const] : [];
  }),
);
