import type { SaltEngineUse, SaltPart } from '../../engines/salt-part';
import { saltParts } from '../../engines/salt-parts';
import type { FormulaRevision } from '../../spec/preview';
import { textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { dig, type Path, type Value } from '../../yaml/value';
import { detectFormula } from './render/detect';

type Role = SaltEngineUse['role'];

export const formulaRoles: readonly Role[] = ['master', 'pool'];

/** A model that sets one of these directly under `network` is written for the flat layout. */
export const flatLayoutSigns = ['etcd', 'config', 'private_ip_range'].concat(
  [...saltParts.values()].flatMap(({ flat }) => Object.values(flat?.images ?? {})),
);

export function networkPath(role: Role): Path {
  return ['kubernetes', role, 'network'];
}

/** The halves of the Kubernetes formula that a node runs. */
export function activeRoles(pillar: Value | undefined): Role[] {
  return formulaRoles.filter((role) => isTruthy(dig(pillar, 'kubernetes', role, 'enabled')));
}

/** The engine that the `engine` key of the older layouts names, whether or not the formula obeys it. */
export function namedEngine(pillar: Value | undefined, role: Role): string | undefined {
  const name = dig(pillar, ...networkPath(role), 'engine');
  return typeof name === 'string' && saltParts.has(name) ? name : undefined;
}

function isFlat(network: Value | undefined, { flat }: SaltPart, formula: FormulaRevision): boolean {
  // 2018.11 reads both places, and prefers the flat one.
  if (formula === '2018.11') return flatLayoutSigns.some((key) => dig(network, key) !== undefined);
  return formula === '2017.09' || flat?.movedEarly === undefined;
}

/**
 * The engines that one half of the formula sets up. Older revisions go by `engine` alone. 2018.11 goes
 * by each engine's `enabled`, which `engine` overrides only for an engine that had flat keys.
 */
export function enginesOfRole(
  pillar: Value | undefined,
  role: Role,
  formula = detectFormula(pillar ?? null),
): SaltEngineUse[] {
  const network = dig(pillar, ...networkPath(role));
  const isLatest = formula === '2018.11';
  const isControl = activeRoles(pillar).includes('master');
  const named = namedEngine(pillar, role);
  return [...saltParts].flatMap(([family, part]) => {
    const isOldLayout = named === family && !(isLatest && !part.flat);
    if (!isOldLayout && !(isLatest && isTruthy(dig(network, family, 'enabled')))) return [];
    const under = isOldLayout && isFlat(network, part, formula) ? [] : [family];
    const at = (each: Role, key: Path): Path => [...networkPath(each), ...under, ...key];
    const engine = part.engine(dig(network, ...under));
    const { mtuKey, etcdMembersKey } = part;
    const ranges = (isControl ? part.ranges(at('master', []), engine, pillar) : []).flatMap((range) => {
      const text = 'text' in range ? range.text : textOf(dig(pillar, ...range.path));
      return text ? { ...range, text } : [];
    });
    return {
      engine,
      part,
      role,
      under,
      isOldLayout,
      chosenAt: [...networkPath(role), ...(isOldLayout ? ['engine'] : [family, 'enabled'])],
      ranges,
      mtuAt: mtuKey && at('pool', mtuKey),
      tunnel: part.tunnel?.(pillar ?? null),
      etcdMembersAt: etcdMembersKey && activeRoles(pillar).map((each) => at(each, etcdMembersKey)),
    };
  });
}

/** The engines that a node's pillar turns on. A sound one has exactly one. */
export function enginesIn(pillar: Value | undefined): SaltEngineUse[] {
  const all = [...enginesOfRole(pillar, 'pool'), ...enginesOfRole(pillar, 'master')];
  return all.filter(({ engine }, index) => all.findIndex((other) => other.engine === engine) === index);
}
