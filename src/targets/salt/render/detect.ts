import { type KubernetesVersion, parseVersion } from '../../../spec/kubernetes-version';
import type { FormulaRevision, RenderOptions } from '../../../spec/preview';
import { dig, isMapping, type Value } from '../../../yaml/value';

/** The revision that the pillar's network keys are laid out for. */
export function detectFormula(pillar: Value): FormulaRevision {
  const networks = ['pool', 'master'].map((role) => dig(pillar, 'kubernetes', role, 'network'));
  const has = (...path: string[]): boolean => networks.some((network) => dig(network, ...path) !== undefined);
  const namesEngine = networks.some((network) => engines.some((name) => dig(network, 'engine') === name));
  if (!namesEngine || engines.some((engine) => has(engine, 'enabled'))) return '2018.11';
  return networks.some((network) => isMapping(dig(network, 'calico', 'etcd'))) ? '2018.02' : '2017.09';
}

const engines = ['calico', 'flannel', 'opencontrail'];

/** The version in the tag of the hyperkube image, such as `1.11.3`. */
export function detectKubernetesVersion(pillar: Value): string | undefined {
  const image = dig(pillar, 'kubernetes', 'common', 'hyperkube', 'image');
  if (typeof image !== 'string') return undefined;
  return /:v?(\d+\.\d+(?:\.\d+)?)[^:/]*$/.exec(image.replace(/@.*/, ''))?.[1];
}

export interface RenderTarget {
  readonly formula: FormulaRevision;
  readonly version: KubernetesVersion;
  /** Neither the options nor the image gave a version, so it is that of the revision's day. */
  readonly isVersionAssumed: boolean;
}

const minorOfItsDay: Record<FormulaRevision, number> = { '2017.09': 7, '2018.02': 8, '2018.11': 11 };

export function renderTarget(pillar: Value, options: RenderOptions = {}): RenderTarget {
  const formula = options.formula ?? detectFormula(pillar);
  const version = parseVersion(options.kubernetesVersion ?? detectKubernetesVersion(pillar) ?? '');
  return {
    formula,
    version: version ?? { major: 1, minor: minorOfItsDay[formula] },
    isVersionAssumed: !version,
  };
}
