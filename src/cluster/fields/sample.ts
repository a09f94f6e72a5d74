import type { ResolvedNode } from '../../reclass/resolved-node';
import { parseYaml } from '../../yaml/parse';
import { dig } from '../../yaml/value';
import type { Role } from '../cluster-node';
import type { Project } from '../project';
import type { Layer } from './layers';

/**
 * A node that stands for the nodes of its role in a scope. It is resolved only when a value is needed:
 * the Salt master's pillar grows with the cluster, and most fields ask only which files it merges.
 */
export class Sample {
  readonly mergeOrder: readonly string[];
  #node: ResolvedNode | undefined;
  #roots: readonly Layer[] | undefined;

  /** `text` takes the place of the node's own file. */
  constructor(
    private readonly project: Project,
    readonly role: Role,
    readonly name: string,
    text?: string,
  ) {
    this.#node = text === undefined ? undefined : project.inventory.resolveText(name, text);
    this.mergeOrder = this.#node?.mergeOrder ?? project.inventory.mergeOrder(name);
  }

  get node(): ResolvedNode {
    return (this.#node ??= this.project.resolve(this.name));
  }

  /** The `parameters` of each file, in merge order. */
  get roots(): readonly Layer[] {
    return (this.#roots ??= this.mergeOrder.map((file) => ({
      file,
      sourcePath: ['parameters'],
      raw: dig(parseYaml(this.project.inventory.files.get(file) ?? '').value, 'parameters'),
      replaces: false,
    })));
  }
}
