import { revisedMap } from './revised-map';
import { tryPlainScalar } from './scalar-tags';
import type { SourceNode, SourceScalar, YamlDocument } from './source';
import type { Mapping, Value } from './value';

// One class may hold the addresses of a thousand nodes, and most edits change one of them.

/** Unquoted text that reads the same wherever a block has a value. */
const word = /^[\w$/](?:[\w${}:/.@=,+-]*[\w}/.])?$/;

/**
 * The document of a text that differs from an earlier one in a single unquoted value; otherwise undefined.
 * Every list and mapping that does not hold that value is the same object as before.
 */
export function reread(earlier: YamlDocument, text: string): YamlDocument | undefined {
  const { root, skeleton } = earlier;
  if (!root || skeleton === undefined) return undefined;
  const { steps, scalar } = plainValueAt(root, sharedLength(earlier.text, text));
  if (!scalar || steps.length === 0) return undefined;
  const end = scalar.end + text.length - earlier.text.length;
  const written = text.slice(scalar.start, Math.max(scalar.start, end));
  const value = word.test(written) ? tryPlainScalar(written) : undefined;
  if (value === undefined || text.slice(end) !== earlier.text.slice(scalar.end)) return undefined;
  return {
    ...earlier,
    text,
    value: withValue(earlier.value, steps, value),
    root: withScalar(root, scalar, { ...scalar, end, value }),
  };
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  for (let stride = 4096; stride >= 1; stride /= 8) {
    const last = Math.min(a.length, b.length) - stride;
    while (length <= last && a.slice(length, length + stride) === b.slice(length, length + stride))
      length += stride;
  }
  return length;
}

/** Text is a mapping's key, and a number a list's index. */
type Steps = readonly (string | number)[];

function plainValueAt(root: SourceNode, offset: number): { steps: Steps; scalar?: SourceScalar } {
  const steps: (string | number)[] = [];
  let node: SourceNode | undefined = root;
  while ((node?.kind === 'list' || node?.kind === 'mapping') && !node.flow) {
    if (node.kind === 'list') {
      const index: number = node.items.findLastIndex(({ start }) => start <= offset);
      steps.push(index);
      node = node.items[index];
    } else {
      const { key, value }: { key?: SourceNode; value?: SourceNode } =
        node.entries.findLast((entry) => entry.value.start <= offset) ?? {};
      if (key?.kind !== 'scalar' || typeof key.value !== 'string') return { steps };
      steps.push(key.value);
      node = value;
    }
  }
  return node?.kind === 'scalar' && node.style === 'plain' && offset <= node.end
    ? { steps, scalar: node }
    : { steps };
}

function withValue(parent: Value | undefined, [step, ...rest]: Steps, value: Value): Value {
  if (step === undefined) return value;
  if (typeof step === 'number') {
    const list = parent as readonly Value[];
    return list.with(step, withValue(list[step], rest, value));
  }
  const mapping = parent as Mapping;
  return revisedMap(mapping, [[step, withValue(mapping.get(step), rest, value)]]);
}

/** Replaces a scalar, and moves all that follows it. */
function withScalar(root: SourceNode, old: SourceScalar, replacement: SourceScalar): SourceNode {
  const growth = replacement.end - old.end;
  function moved(node: SourceNode): SourceNode {
    if (node === old) return replacement;
    const follows = node.start >= old.end;
    if (node.end < old.end || (follows && growth === 0)) return node;
    const [start, end] = [node.start + (follows ? growth : 0), node.end + growth];
    switch (node.kind) {
      case 'list':
        return { kind: 'list', start, end, flow: node.flow, items: node.items.map(moved) };
      case 'mapping': {
        const entries = node.entries.map((entry) => {
          const value = moved(entry.value);
          return value === entry.value ? entry : { key: moved(entry.key), value };
        });
        return { kind: 'mapping', start, end, flow: node.flow, entries };
      }
      default:
        return { ...node, start, end };
    }
  }
  return moved(root);
}
