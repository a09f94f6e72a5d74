import { yamlLimits } from './limits';
import { hashKey, pythonStr } from './python';
import type { DuplicateKey, Range, SourceEntry, SourceMapping, SourceNode, YamlError } from './source';
import { isList, isMapping, type Mapping, type Scalar, type Value } from './value';

export interface Constructed {
  readonly value: Value;
  readonly errors: YamlError[];
  readonly duplicates: DuplicateKey[];
}

/** The value that PyYAML builds from a tree: aliases followed, `<<` merged, and the last duplicate kept. */
export function construct(root: SourceNode | undefined): Constructed {
  const builder = new Builder();
  const value = root ? builder.value(root) : null;
  return { value, errors: builder.errors, duplicates: builder.duplicates };
}

export function isMergeKey(key: SourceNode): boolean {
  return key.kind === 'scalar' && key.value === '<<' && key.style === 'plain';
}

export function followAlias(node: SourceNode): SourceNode {
  return node.kind === 'alias' ? node.target : node;
}

class Builder {
  readonly errors: YamlError[] = [];
  readonly duplicates: DuplicateKey[] = [];
  private readonly path: (string | number)[] = [];
  /** The alias being expanded. What is wrong under it was reported at its anchor. */
  private alias: SourceNode | undefined;
  private aliased = 0;
  private isOverLimit = false;

  value(node: SourceNode): Value {
    if (this.alias && !this.mayExpand(this.alias, node)) return null;
    switch (node.kind) {
      case 'scalar':
        return node.value;
      case 'list':
        return node.items.map((item, index) => this.child(index, item));
      case 'mapping':
        return this.mapping(node);
      case 'alias': {
        const outer = this.alias;
        this.alias ??= node;
        const value = this.value(node.target);
        this.alias = outer;
        return value;
      }
    }
  }

  private child(step: string | number, node: SourceNode): Value {
    if (node.kind === 'scalar' && !this.alias) return node.value;
    this.path.push(step);
    const value = this.value(node);
    this.path.pop();
    return value;
  }

  private mapping(node: SourceMapping): Mapping {
    const own = new Map<Scalar, Value>();
    let merged: Mapping[] | undefined;
    let written = 0;
    let spellings: Map<unknown, Scalar> | undefined;
    // `1`, `1.0` and `true` are one key to Python, spelt as the first of them.
    const spelt = (key: Scalar): Scalar => {
      if (typeof key === 'string') return key;
      spellings ??= new Map();
      if (!spellings.has(hashKey(key))) spellings.set(hashKey(key), key);
      return spellings.get(hashKey(key)) ?? null;
    };

    for (const entry of node.entries) {
      if (isMergeKey(entry.key)) (merged ??= []).push(...this.mergeSources(entry.value));
    }
    for (const source of merged ?? []) for (const [key, value] of source) own.set(spelt(key), value);
    for (const entry of node.entries) {
      const key = followAlias(entry.key);
      if (key.kind !== 'scalar') {
        this.fail(entry.key, 'bad-key', 'A key cannot be a list or a mapping. Quote text such as {{ x }}.');
      } else if (!isMergeKey(entry.key)) {
        const name = spelt(key.value);
        own.set(name, this.child(pythonStr(name), entry.value));
        written++;
      }
    }
    if (!this.alias && (merged || own.size < written)) this.noteDuplicates(node);
    return own;
  }

  /** In the order of merging: of several mappings in a list, the first wins. */
  private mergeSources(node: SourceNode): Mapping[] {
    const value = this.child('<<', node);
    const sources = isList(value) ? value.toReversed() : [value];
    if (!sources.every(isMapping) && !this.isOverLimit) {
      this.fail(node, 'bad-merge', 'The key << takes a mapping or a list of mappings.');
    }
    return sources.filter(isMapping);
  }

  private noteDuplicates(node: SourceMapping): void {
    const groups = new Map<unknown, { name: string; entries: SourceEntry[] }>();
    for (const entry of node.entries) {
      const key = followAlias(entry.key);
      if (key.kind !== 'scalar' || isMergeKey(entry.key)) continue;
      const group = groups.get(hashKey(key.value)) ?? { name: pythonStr(key.value), entries: [] };
      groups.set(hashKey(key.value), group);
      group.entries.push(entry);
    }
    for (const { name, entries } of groups.values()) {
      if (entries.length > 1) this.duplicates.push({ path: [...this.path, name], entries });
    }
  }

  private mayExpand(alias: Range, node: SourceNode): boolean {
    if (this.isOverLimit) return false;
    this.aliased += node.kind === 'scalar' ? 1 + Math.floor((node.end - node.start) / 100) : 1;
    const isTooDeep = this.path.length > yamlLimits.nesting;
    if (!isTooDeep && this.aliased <= yamlLimits.aliasedValues) return true;
    this.isOverLimit = true;
    const message = isTooDeep
      ? `Aliases nest values more than ${yamlLimits.nesting} deep.`
      : `Aliases expand to more than ${yamlLimits.aliasedValues.toLocaleString('en')} values.`;
    this.errors.push({ code: 'limit', message, start: alias.start, end: alias.end });
    return false;
  }

  private fail({ start, end }: Range, code: string, message: string): void {
    if (!this.alias) this.errors.push({ code, message, start, end });
  }
}
