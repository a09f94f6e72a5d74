import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesWhere, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { paramsUsedBy, samplePillar } from '../sources';

// Models name a node's parameters by a prefix that ends in a number: `kubernetes_control_node02` in
// `kubernetes_control_node02_address`. A node may have several, such as `cluster_node02` beside that one.

export interface PrefixedParam {
  readonly name: string;
  readonly prefix: string;
  /** What follows the prefix, such as `deploy_address`. */
  readonly field: string;
  readonly value: Value;
  /** A node in whose pillar the parameter is. */
  readonly holder: ResolvedNode;
}

export function nodePrefixOf(param: string): string | undefined {
  return /^(.*?[a-z]\d{2,})_./.exec(param)?.[1];
}

/** MCP's system layer refers to `cluster_node01` to `03`, however many control nodes there are. */
export function isRequiredSeat(param: string): boolean {
  return /^cluster_node0[123]_/.test(param);
}

export function trailingNumber(text: string | undefined): number | undefined {
  const digits = /\d{1,9}$/.exec(text ?? '')?.[0];
  return digits === undefined ? undefined : Number(digits);
}

/** `cmp09` and 10 give `cmp10`. */
export function renumber(text: string, number: number): string {
  const width = /\d*$/.exec(text)?.[0].length || 2;
  return text.replace(/\d*$/, '') + String(number).padStart(width, '0');
}

export function prefixesUsedBy(value: Value | undefined): string[] {
  return paramsUsedBy(value).flatMap((param) => nodePrefixOf(param) ?? []);
}

/** Gives these prefixes another number, in references and in names alike. */
export function replacePrefixes(text: string, renamed: ReadonlyMap<string, string>): string {
  return text.replace(/[a-z][\w-]*/g, (word) => {
    const prefix = nodePrefixOf(word) ?? word;
    return (renamed.get(prefix) ?? prefix) + word.slice(prefix.length);
  });
}

export class NodePrefixes {
  readonly #params = new Map<string, Map<string, PrefixedParam>>();
  readonly #byValue = new Map<string, Set<string>>();

  /** With `only`, it leaves out the prefixes of other nodes, which are most of the work in a large cluster. */
  constructor(
    private readonly project: Project,
    only?: ClusterNode,
  ) {
    // The control nodes' meaning of `cluster_node01` wins over that of any other role.
    const holders = [samplePillar(project, 'control'), project.master].flatMap((each) => each ?? []);
    const paramsOf = ({ parameters }: ResolvedNode): Value | undefined => dig(parameters, '_param');
    const own = new Set<Value>(only && this.#valuesOf(only));
    const prefixesIn = (holder: ResolvedNode): string[] =>
      entriesWhere(paramsOf(holder), (_, value) => own.has(value)).flatMap(
        ([name]) => nodePrefixOf(name) ?? [],
      );
    const starts = only ? new Set(holders.flatMap(prefixesIn)) : [''];
    for (const holder of holders)
      for (const start of starts)
        for (const [name, value] of entriesWhere(paramsOf(holder), (each) => each.startsWith(start)))
          this.#add(holder, name, value);
  }

  #valuesOf(node: ClusterNode): string[] {
    return [node.hostname, ...Object.values(addressesOf(this.project, node))];
  }

  #add(holder: ResolvedNode, name: string, value: Value): void {
    const prefix = nodePrefixOf(name);
    if (prefix === undefined) return;
    const params = this.#params.get(prefix) ?? new Map<string, PrefixedParam>();
    if (params.has(name)) return;
    this.#params.set(
      prefix,
      params.set(name, { name, prefix, field: name.slice(prefix.length + 1), value, holder }),
    );
    const text = textOf(value) ?? '';
    if (/(hostname|name|address)$/.test(name))
      this.#byValue.set(text, (this.#byValue.get(text) ?? new Set()).add(prefix));
  }

  paramsOf(prefix: string): PrefixedParam[] {
    return [...(this.#params.get(prefix)?.values() ?? [])];
  }

  /**
   * The prefixes that hold a node's hostname or address. They share one number: a prefix with another
   * only points at this node, because a shared layer needs it defined.
   */
  of(node: ClusterNode): string[] {
    const found = [
      ...new Set(this.#valuesOf(node).flatMap((value) => [...(this.#byValue.get(value) ?? [])])),
    ];
    const numbers = found.map(trailingNumber);
    const key = this.project.declarations.byHostname.get(node.hostname)?.keys[0];
    const number =
      [key, node.hostname].map(trailingNumber).find((each) => numbers.includes(each)) ?? numbers.sort()[0];
    return found.filter((prefix) => trailingNumber(prefix) === number);
  }
}
