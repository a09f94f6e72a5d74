import type { EngineFamily, EngineId } from '../../spec/engine';
import { textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { dig, type Path, type Value } from '../../yaml/value';

const engineFamilies: readonly EngineFamily[] = ['calico', 'flannel', 'opencontrail'];

export interface EngineInUse {
  readonly engine: EngineId;
  /** The steps from `network` to the engine's keys: none in the flat layout. */
  readonly under: readonly string[];
  /** The pillar key that turns it on. */
  readonly chosenAt: Path;
  /** Whether it is chosen as formulas before 2018.11 want, and not by `ENGINE:enabled`. */
  readonly isOldLayout: boolean;
}

function versioned(family: EngineFamily, keys: Value | undefined): EngineId {
  if (family !== 'opencontrail') return family;
  return parseFloat(textOf(dig(keys, 'version')) ?? '3') >= 4 ? 'opencontrail4' : 'opencontrail3';
}

function enginesOfRole(pillar: Value | undefined, role: 'pool' | 'master'): EngineInUse[] {
  const path = ['kubernetes', role, 'network'];
  const network = dig(pillar, ...path);
  const has = (...steps: string[]): boolean => dig(network, ...steps) !== undefined;
  const named = engineFamilies.find((family) => family === dig(network, 'engine'));
  const enabled = engineFamilies.filter((family) => isTruthy(dig(network, family, 'enabled') ?? false));
  // A flat model leaves `engine: calico` to its system layer, for which ours may be standing in.
  const implied = enabled.length === 0 && has('calicoctl') ? 'calico' : undefined;
  const old = named ?? implied;
  const current = enabled
    .filter((family) => family !== old)
    .map((family) => ({
      engine: versioned(family, dig(network, family)),
      under: [family],
      chosenAt: [...path, family, 'enabled'],
      isOldLayout: false,
    }));
  if (!old) return current;
  const isFlat = old === 'opencontrail' || has('calicoctl') || has('etcd');
  const chosenAt = [...path, named ? 'engine' : 'calicoctl'];
  return [
    { engine: versioned(old, network), under: isFlat ? [] : [old], chosenAt, isOldLayout: true },
    ...current,
  ];
}

/** The engines that a node's pillar turns on. A sound one has exactly one. */
export function enginesIn(pillar: Value | undefined): EngineInUse[] {
  const all = [...enginesOfRole(pillar, 'pool'), ...enginesOfRole(pillar, 'master')];
  return all.filter(({ engine }, index) => all.findIndex((other) => other.engine === engine) === index);
}

export function podRangeIn(pillar: Value | undefined, { engine, under }: EngineInUse): string | undefined {
  if (engine !== 'calico') {
    const key = engine === 'opencontrail4' ? 'pod_subnets' : 'private_ip_range';
    return textOf(dig(pillar, 'kubernetes', 'master', 'network', ...under, key));
  }
  const [address, prefix] = ['network', 'netmask'].map((key) =>
    textOf(dig(pillar, '_param', `calico_private_${key}`)),
  );
  return address && prefix && `${address}/${prefix}`;
}
