import { type Interface, readInterfaces } from '../checks/facts/interfaces';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { ClusterNode } from '../spec/cluster-node';
import { textOf } from '../yaml/plain';
import { isTruthy } from '../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../yaml/value';

/** Nodes whose files differ only in plain values. Each key has the same origin on all of them. */
export interface Family {
  /** Part of its classes could not be read, so whatever seems absent may be there. */
  readonly isIncomplete: boolean;
  readonly isApproximate: boolean;
}

/** Nodes of a family that have the same settings, apart from their own names and addresses. */
export interface Kind extends Family {
  readonly family: Family;
  readonly nodes: CheckedNode[];
}

export class CheckedNode {
  #interfaces?: readonly Interface[];
  readonly name: string;
  readonly hostname: string;
  readonly pillar: Mapping;

  constructor(
    readonly listing: ClusterNode,
    readonly resolved: ResolvedNode,
    readonly kind: Kind,
  ) {
    this.name = listing.name;
    this.hostname = listing.hostname;
    this.pillar = resolved.parameters;
  }

  /** Whether reclass gives the pillar that the user meant. */
  get isSound(): boolean {
    return !this.kind.isIncomplete && (this.kind.isApproximate || this.resolved.faults.length === 0);
  }

  get interfaces(): readonly Interface[] {
    return (this.#interfaces ??= readInterfaces(this.pillar));
  }

  value(path: Path): Value | undefined {
    return dig(this.pillar, ...path);
  }

  text(path: Path): string | undefined {
    const value = this.value(path);
    return isUnresolved(value) ? undefined : textOf(value);
  }

  isOn(path: Path): boolean {
    return isTruthy(this.value(path) ?? null);
  }

  items(path: Path): readonly Value[] {
    const value = this.value(path);
    return isList(value) ? value : [];
  }
}

/** A value that reclass could not resolve keeps its reference, which has its own finding. */
export function isUnresolved(value: Value | undefined): boolean {
  // Without its $ and without quotes, a reference is read as a mapping.
  if (isMapping(value))
    return value.size === 1 && [...value.keys()].some((key) => String(key).startsWith('_param:'));
  return typeof value === 'string' && /\$[{[]/.test(value);
}
