import type { Role } from '../../spec/cluster-node';
import { isTruthy } from '../../yaml/python';
import { dig, type Value } from '../../yaml/value';
import { roleClasses, sharedClasses } from '../class-names';

function roleByName(classes: readonly string[]): Role | undefined {
  return (['control', 'compute', 'master'] as const).find((role) =>
    classes.some((name) => name.startsWith('cluster.') && name.endsWith(`.${roleClasses[role]}`)),
  );
}

function roleByPillar(pillar: Value): Role {
  const isOn = (...path: string[]): boolean => isTruthy(dig(pillar, ...path, 'enabled') ?? false);
  if (isOn('kubernetes', 'master')) return 'control';
  if (isOn('kubernetes', 'pool')) return 'compute';
  return isOn('salt', 'master') || dig(pillar, 'reclass', 'storage') !== undefined ? 'master' : 'other';
}

/** The usual class names tell the role. Otherwise one node is resolved for each list of classes. */
export function roleFinder(
  pillarOf: (node: string) => Value,
): (node: string, classes: readonly string[]) => Role {
  const known = new Map<string, Role>();
  return (node, classes) => {
    const key = sharedClasses(classes).join(' ');
    const role = known.get(key) ?? roleByName(classes) ?? roleByPillar(pillarOf(node));
    known.set(key, role);
    return role;
  };
}
