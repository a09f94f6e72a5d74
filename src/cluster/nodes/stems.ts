import type { ResolvedNode } from '../../reclass/resolved-node';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { addressesOf } from '../addresses/node-addresses';
import type { ClusterNode } from '../cluster-node';
import type { Project } from '../project';
import { paramsUsedBy, samplePillar } from './sources';

// Models name a node's parameters by a stem, a prefix and a number: `kubernetes_control_node02` in
// `kubernetes_control_node02_address`. A node may have several, such as `cluster_node02` beside that one.

export interface StemParam {
  readonly name: string;
  readonly stem: string;
  /** What follows the stem, such as `deploy_address`. */
  readonly field: string;
  readonly value: Value;
  /** A node in whose pillar the parameter is. */
  readonly holder: ResolvedNode;
}

export function stemOf(param: string): string | undefined {
  return /^(.*?[a-z]\d{2,})_./.exec(param)?.[1];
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

export function stemsUsedBy(value: Value | undefined): string[] {
  return paramsUsedBy(value).flatMap((param) => stemOf(param) ?? []);
}

/** Gives these stems another number, in references and in names alike. */
export function restem(text: string, renamed: ReadonlyMap<string, string>): string {
  return text.replace(/[a-z][\w-]*/g, (word) => {
    const stem = stemOf(word) ?? word;
    return (renamed.get(stem) ?? stem) + word.slice(stem.length);
  });
}

export class Stems {
  readonly #params = new Map<string, Map<string, StemParam>>();
  readonly #byValue = new Map<string, Set<string>>();

  constructor(private readonly project: Project) {
    // The control nodes' meaning of `cluster_node01` wins over that of any other role.
    for (const holder of [samplePillar(project, 'control'), project.master]) {
      for (const [name, value] of entriesOf(dig(holder?.parameters, '_param'))) {
        const stem = stemOf(name);
        if (!holder || stem === undefined) continue;
        const params = this.#params.get(stem) ?? new Map<string, StemParam>();
        if (params.has(name)) continue;
        this.#params.set(
          stem,
          params.set(name, { name, stem, field: name.slice(stem.length + 1), value, holder }),
        );
        const text = textOf(value) ?? '';
        if (/(hostname|name|address)$/.test(name))
          this.#byValue.set(text, (this.#byValue.get(text) ?? new Set()).add(stem));
      }
    }
  }

  paramsOf(stem: string): StemParam[] {
    return [...(this.#params.get(stem)?.values() ?? [])];
  }

  /**
   * The stems that hold a node's hostname or address. They share one number: a stem with another
   * only points at this node, because a shared layer needs it defined.
   */
  of(node: ClusterNode): string[] {
    const values = [node.hostname, ...Object.values(addressesOf(this.project, node))];
    const found = [...new Set(values.flatMap((value) => [...(this.#byValue.get(value) ?? [])]))];
    const numbers = found.map(trailingNumber);
    const key = this.project.declarations.byHostname.get(node.hostname)?.keys[0];
    const number =
      [key, node.hostname].map(trailingNumber).find((each) => numbers.includes(each)) ?? numbers.sort()[0];
    return found.filter((stem) => trailingNumber(stem) === number);
  }
}
