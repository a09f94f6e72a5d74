import { addressesOf, type NodeAddresses } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { type Origin, originChain } from '../../reclass/origin';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { mapTexts, originOf, requireFile, sourceOf } from '../sources';
import type { EditableProject } from '../target';
import type { NewNode } from './allocate';
import { type Attachment, attachmentFinder, replaceWord } from './attachments';
import { type NodePrefixes, type PrefixedParam, renumber, replacePrefixes } from './node-prefixes';

interface Slot {
  readonly file: string;
  /** The key that the next copy follows, unless copies go last. */
  after?: string;
}

/** Copies a node's numbered parameters, host entries and rules for new nodes, each beside its original. */
export class ParamCopier {
  readonly #params: { param: PrefixedParam; raw: Value; slot: Slot }[];
  readonly #attachments: { attachment: Attachment; slot: Slot }[];
  readonly #addresses: NodeAddresses;

  /** With `onlyFile`, the copies are for a role that has no nodes yet, and all go to that file. */
  constructor(
    private readonly draft: Draft,
    project: EditableProject,
    private readonly template: ClusterNode,
    prefixes: readonly string[],
    index: NodePrefixes,
    onlyFile?: string,
  ) {
    this.#addresses = addressesOf(project, template);
    const params = prefixes.flatMap((prefix) => index.paramsOf(prefix));
    const origins = new Map(
      params.map((param) => [param, originOf(project, param.holder, ['_param', param.name])]),
    );
    const slots = new Map<string, Slot>();
    const slotIn = (file: string, prefix: string): Slot => {
      const keys = entriesOf(dig(sourceOf(project, file).parameters, '_param')).map(([key]) => key);
      const after = keys.findLast((key) => key.startsWith(`${prefix}_`));
      const slot = slots.get(`${file} ${prefix}`) ?? {
        file,
        after: after === keys.at(-1) ? undefined : after,
      };
      slots.set(`${file} ${prefix}`, slot);
      return slot;
    };
    const home = (): string =>
      requireFile(
        this.#homeOf(project, params)?.file ?? project.clusterFile,
        'class for the nodes’ addresses',
      );
    this.#params = params.map((param) => {
      const origin = origins.get(param);
      const file = onlyFile ?? (origin && project.isEditable(origin.file) ? origin.file : home());
      return { param, raw: origin?.raw ?? param.value, slot: slotIn(file, param.prefix) };
    });
    this.#attachments = attachmentFinder(project)(template.hostname, prefixes)
      .filter(({ kind }) => kind === 'host' || onlyFile === undefined)
      .map((attachment) => ({
        attachment,
        slot: {
          file: onlyFile ?? attachment.file,
          after: attachment.isLast || onlyFile ? undefined : attachment.key,
        },
      }));
  }

  /** `renamed` gives the new node's prefix for each of the template's. */
  copyFor(node: NewNode, number: number, renamed: ReadonlyMap<string, string>): void {
    for (const { param, raw, slot } of this.#params) {
      const value =
        this.#valueFor(node, param, raw) ?? mapTexts(raw, (text) => replacePrefixes(text, renamed));
      this.#put(slot, ['parameters', '_param'], replacePrefixes(param.name, renamed), value);
    }
    for (const { attachment, slot } of this.#attachments) {
      const { key, parent, value } = attachment;
      const newKey =
        key === this.template.hostname || attachment.kind === 'host' ? node.hostname : renumber(key, number);
      this.#put(
        slot,
        parent,
        newKey,
        mapTexts(value, (text) => this.rewrite(text, node, renamed)),
      );
    }
  }

  /** A text of the template's, as it would read for the new node. */
  rewrite(text: string, node: NewNode, renamed: ReadonlyMap<string, string>): string {
    const network = Object.keys(this.#addresses).find((name) => this.#addresses[name] === text);
    if (network !== undefined) return node.addresses[network] ?? text;
    return replaceWord(replacePrefixes(text, renamed), this.template.hostname, node.hostname);
  }

  /** The new node's own hostname or address, where the parameter is to hold one rather than refer to it. */
  #valueFor(node: NewNode, param: PrefixedParam, raw: Value): string | undefined {
    const isReference = String(raw).includes('${');
    const value = textOf(param.value);
    if (value === this.template.hostname) return isReference ? undefined : node.hostname;
    const networks = Object.keys(this.#addresses).filter((name) => this.#addresses[name] === value);
    const network = networks.find((name) => param.field === `${name}_address`) ?? networks[0];
    if (network === undefined) return undefined;
    const address = node.addresses[network];
    const mayRefer = /^\$\{_param:[\w-]+\d{2}_[\w-]+\}$/.test(String(raw));
    return mayRefer && address === node.addresses[networks[0] ?? ''] ? undefined : address;
  }

  #homeOf(project: Project, params: readonly PrefixedParam[]): Origin | undefined {
    return params
      .filter(({ value }) => value === this.#addresses.control)
      .flatMap(({ holder, name }) => originChain(project.inventory, holder, ['_param', name]))
      .findLast(({ file }) => project.isEditable(file));
  }

  #put(slot: Slot, parent: Attachment['parent'], key: string, value: Value): void {
    this.draft.edit(slot.file, { set: [...parent, key], value, after: slot.after });
    if (slot.after !== undefined) slot.after = key;
  }
}
