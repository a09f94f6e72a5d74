import type { FaultKind, ResolvedNode } from '../reclass/resolved-node';
import { type ClusterNode, runsKubelet } from '../spec/cluster-node';
import type { NodeSpec } from '../spec/node-spec';
import { isUnresolved, textAt } from '../spec/sourced';
import { isTruthy } from '../yaml/python';
import { dig, type Mapping, type Path, type Value } from '../yaml/value';
import type { RuleProblem } from './rule';
import type { CheckedTarget } from './target';

/** Nodes whose files differ only in plain values. Each key has the same origin on all of them. */
export interface NodeFamily {
  /** Part of its classes could not be read, so whatever seems absent may be there. */
  readonly isIncomplete: boolean;
  readonly isApproximate: boolean;
}

/** Nodes of a family that have the same settings, apart from their own names and addresses. */
export interface Kind extends NodeFamily {
  readonly family: NodeFamily;
  readonly nodes: CheckedNode[];
}

const ofOneValue: readonly FaultKind[] = [
  'missing-reference',
  'bad-reference',
  'reference-cycle',
  'merge-conflict',
  'constant-changed',
];

export class CheckedNode {
  readonly name: string;
  readonly hostname: string;
  readonly pillar: Mapping;
  readonly spec: NodeSpec;

  constructor(
    readonly listing: ClusterNode,
    readonly resolved: ResolvedNode,
    readonly kind: Kind,
    readonly target: CheckedTarget,
  ) {
    this.name = listing.name;
    this.hostname = listing.hostname;
    this.pillar = resolved.parameters;
    this.spec = target.readNode(this.pillar);
  }

  /** Whether reclass gives the pillar that the user meant, but for single values that it cannot work out. */
  get isSound(): boolean {
    const { kind, resolved } = this;
    return (
      !kind.isIncomplete &&
      (kind.isApproximate || resolved.faults.every((fault) => ofOneValue.includes(fault.kind)))
    );
  }

  /** It exists and resolves. An example's addresses are made up, so only its settings are judged. */
  get isMachine(): boolean {
    return this.isSound && this.listing.source !== 'example';
  }

  /** Whether a problem is about a value that a fault leaves unknown. */
  restsOnFault({ message, path = [], related = [], isAboutKey }: RuleProblem): boolean {
    const { faults } = this.resolved;
    if (faults.length === 0) return false;
    const isUnknown = (key: Path): boolean =>
      key.some((_, last) => isUnresolved(this.value(key.slice(0, last + 1)))) ||
      faults.some((fault) => fault.path?.every((step, index) => step === key[index]));
    return message.includes('${') || [isAboutKey ? path.slice(0, -1) : path, ...related].some(isUnknown);
  }

  value(path: Path): Value | undefined {
    return dig(this.pillar, ...path);
  }

  text(path: Path): string | undefined {
    return textAt(this.pillar, path)?.value;
  }

  isOn(path: Path): boolean {
    return isTruthy(this.value(path));
  }
}

/** Of each family a sample that resolves, with all the family's nodes. */
export function soundFamilies(
  samples: readonly CheckedNode[],
): { node: CheckedNode; nodes: CheckedNode[] }[] {
  const families = new Map<NodeFamily, { node: CheckedNode; nodes: CheckedNode[] }>();
  for (const node of samples.filter(({ isSound }) => isSound)) {
    const family = families.get(node.kind.family) ?? { node, nodes: [] };
    families.set(node.kind.family, family);
    for (const each of node.kind.nodes) family.nodes.push(each);
  }
  return [...families.values()];
}

/** The samples that resolve and run a kubelet. */
export function soundKubelets(samples: readonly CheckedNode[]): CheckedNode[] {
  return samples.filter(({ isSound, spec }) => isSound && runsKubelet(spec));
}
