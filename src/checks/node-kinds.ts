import { CheckedNode, type Kind, type NodeFamily } from '../findings/checked-node';
import type { CheckedTarget } from '../findings/target';
import type { Project } from '../project/project';
import type { FaultKind, ResolvedNode } from '../reclass/resolved-node';
import type { ClusterNode } from '../spec/cluster-node';
import { losesSection } from './facts/top-level-keys';

const lostClasses: readonly FaultKind[] = ['syntax', 'bad-file', 'missing-class', 'class-cycle', 'limit'];
const ownValue = /(_address6?|^ {6}name|_priority): [\w.:-]+(?=\r?$)/gm;
const plainValue = /^( +[\w-]+): [\w.:/ -]+(?=\r?$)/gm;

/** Resolves nodes and sorts them into kinds, so that what holds for a whole kind is worked out once. */
export class NodeKinds {
  private readonly families = new Map<string, NodeFamily>();
  private readonly kindsByOutline = new Map<string, Kind>();

  constructor(
    private readonly project: Project,
    private readonly target: CheckedTarget,
  ) {}

  get kinds(): Kind[] {
    return [...this.kindsByOutline.values()];
  }

  add(listing: ClusterNode): CheckedNode {
    const resolved = this.project.resolve(listing.name);
    const text = this.project.inventory.files.get(listing.file) ?? '';
    // A fault in the node's own file has that file as its place.
    const ownFault = resolved.faults.some((fault) => fault.file === listing.file) ? listing.file : '';
    const outline = `${listing.source} ${ownFault} ${resolved.faults.length}\n${text.replace(ownValue, '$1')}`;
    let kind = this.kindsByOutline.get(outline);
    if (!kind) {
      const family = this.familyOf(resolved, outline);
      this.kindsByOutline.set(outline, (kind = { ...family, family, nodes: [] }));
    }
    const node = new CheckedNode(listing, resolved, kind, this.target);
    kind.nodes.push(node);
    return node;
  }

  private familyOf({ faults, mergeOrder, name }: ResolvedNode, outline: string): NodeFamily {
    const { project } = this;
    // A class name may depend on a plain value, so the classes are compared too.
    const shape = `${mergeOrder.slice(0, -1).join()}${outline.replace(plainValue, '$1')}`;
    const dropsPart = (file: string): boolean =>
      project.isOwn(file) && losesSection(project.documentOf(file));
    const family = this.families.get(shape) ?? {
      isIncomplete: faults.some((fault) => lostClasses.includes(fault.kind)) || mergeOrder.some(dropsPart),
      isApproximate: project.isApproximate(name),
    };
    this.families.set(shape, family);
    return family;
  }
}
