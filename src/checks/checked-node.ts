import type { ClusterNode } from '../cluster/cluster-node';
import type { Project } from '../cluster/project';
import type { FaultKind, ResolvedNode } from '../reclass/resolved-node';
import { parseYaml } from '../yaml/parse';
import { textOf } from '../yaml/plain';
import { isTruthy } from '../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../yaml/value';
import { readInterfaces, type Interface } from './facts/interfaces';
import { losesSection } from './facts/top-level-keys';

/** Nodes whose files differ only in hostname, addresses and priority. They share their settings' origins. */
export interface Kind {
  readonly nodes: CheckedNode[];
  /** Part of its classes could not be read, so whatever seems absent may be there. */
  readonly isIncomplete: boolean;
  readonly isApproximate: boolean;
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

const lostClasses: readonly FaultKind[] = ['syntax', 'bad-file', 'missing-class', 'class-cycle', 'limit'];
const ownValue = /(_address|^ {6}name|_priority): [\w.-]+(?=\r?$)/gm;

function kindOf(project: Project, { faults, mergeOrder, name }: ResolvedNode): Kind {
  const dropsPart = (file: string): boolean =>
    project.isEditable(file) && losesSection(parseYaml(project.model.files.get(file) ?? ''));
  return {
    nodes: [],
    isIncomplete: faults.some((fault) => lostClasses.includes(fault.kind)) || mergeOrder.some(dropsPart),
    isApproximate: project.isApproximate(name),
  };
}

/** Resolves a node, and files it with the others of its kind. */
export function enrol(project: Project, listing: ClusterNode, kinds: Map<string, Kind>): CheckedNode {
  const resolved = project.resolve(listing.name);
  const outline = project.inventory.files.get(listing.file)?.replace(ownValue, '$1');
  // A fault in the node's own file has that file as its place.
  const ownFault = resolved.faults.some((fault) => fault.file === listing.file) ? listing.file : '';
  const signature = `${listing.source} ${ownFault} ${resolved.faults.length}\n${outline}`;
  const kind = kinds.get(signature) ?? kindOf(project, resolved);
  kinds.set(signature, kind);
  const node = new CheckedNode(listing, resolved, kind);
  kind.nodes.push(node);
  return node;
}
