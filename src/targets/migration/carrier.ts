import type { Project } from '../../project/project';
import { originChain } from '../../reclass/origin';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { ClusterNode } from '../../spec/cluster-node';
import type { NodeSpec } from '../../spec/node-spec';
import { escapeReferences } from '../../yaml/edit';
import { textsOf } from '../../yaml/plain';
import { dig, isList, type Path, type Value } from '../../yaml/value';

/** A path, or its keys joined by colons. */
type Keys = Path | string;

const pathOf = (keys: Keys): Path => (typeof keys === 'string' ? keys.split(':') : keys);

/** A value of the new model. */
export interface Carried {
  readonly path: Path;
  readonly value: Value;
}

/** Takes one Salt node's settings to their places in a kubeadm model, and notes which it has used. */
export class Carrier {
  readonly resolved: ResolvedNode;
  readonly spec: NodeSpec;
  /** By path. */
  readonly carried = new Map<string, Carried>();
  readonly used: Path[] = [];
  /** Keys that were looked at and left, each with the reason. */
  readonly left: [Path, string][] = [];

  constructor(
    readonly project: Project,
    readonly node: ClusterNode,
  ) {
    this.resolved = project.resolve(node.name);
    this.spec = project.specOf(node);
  }

  read(from: Keys): Value | undefined {
    return dig(this.resolved.parameters, ...pathOf(from)) ?? undefined;
  }

  /** The items of a list, or a single text. */
  texts(from: Keys): string[] {
    return textsOf([this.read(from) ?? []].flat());
  }

  /** Whether the user's files give the value, and not only a shared layer. */
  isOwn(from: Keys): boolean {
    const chain = originChain(this.project.inventory, this.resolved, pathOf(from));
    return chain.some(({ file }) => this.project.isOwn(file));
  }

  use(...from: (Keys | undefined)[]): void {
    for (const keys of from) if (keys !== undefined) this.used.push(pathOf(keys));
  }

  /** Writes a value as it is to stand in the file, references and all. */
  write(to: Keys, value: Value, ...from: (Keys | undefined)[]): void {
    this.carried.set(JSON.stringify(pathOf(to)), { path: pathOf(to), value });
    this.use(...from);
  }

  /** Text stays text. A reference that was broken stays one, and so stays a finding. */
  set(to: Keys, value: Value | undefined, ...from: (Keys | undefined)[]): void {
    const isBroken = (text: string): boolean =>
      this.resolved.faults.some(({ subject }) => subject && text.includes(`\${${subject}}`));
    const escaped = (each: Value): Value =>
      typeof each === 'string' && !isBroken(each) ? escapeReferences(each) : each;
    if (value !== undefined) this.write(to, isList(value) ? value.map(escaped) : escaped(value), ...from);
  }

  copy(from: Keys, to: Keys = from): void {
    this.set(to, this.read(from), from);
  }

  leave(from: Keys, why: string): void {
    this.left.push([pathOf(from), why]);
  }
}
