import { saltParts } from '../../../engines/salt-parts';
import { type KubernetesVersion, parseVersion } from '../../../spec/kubernetes-version';
import type { FormulaRevision, RenderOptions } from '../../../spec/preview';
import { dig, isMapping, type Value } from '../../../yaml/value';

/** The revision that the pillar's network keys are laid out for. */
export function detectFormula(pillar: Value): FormulaRevision {
  const networks = ['pool', 'master'].map((role) => dig(pillar, 'kubernetes', role, 'network'));
  const found = (...path: string[]): Value[] =>
    networks.map((network) => dig(network, ...path)).filter((value) => value !== undefined);
  const parts = [...saltParts];
  const namesEngine = found('engine').some((name) => typeof name === 'string' && saltParts.has(name));
  if (!namesEngine || parts.some(([family]) => found(family, 'enabled').length > 0)) return '2018.11';
  const hasMoved = parts.some(
    ([family, { flat }]) => flat?.movedEarly && found(family, flat.movedEarly).some(isMapping),
  );
  return hasMoved ? '2018.02' : '2017.09';
}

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
