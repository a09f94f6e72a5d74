import { withoutMark, withoutMarks } from '../reclass/key-marks';
import { findReferences } from '../reclass/references';
import { keyText } from '../yaml/locate';
import { parseYaml } from '../yaml/parse';
import type { Range, SourceNode, SourceScalar, YamlDocument } from '../yaml/source';
import type { Path } from '../yaml/value';

/** A place in a file that names a class, uses a parameter or sets one. */
export type Mention = Range &
  (
    | { readonly kind: 'class'; readonly name: string; readonly sourcePath: Path }
    | { readonly kind: 'reference'; readonly name: string }
    | { readonly kind: 'key'; readonly path: Path }
  );

/** A path in a file as keys alone, without their `~` and `=`. */
export function bareKeys(sourcePath: Path): string[] {
  return sourcePath.flatMap((step) => (typeof step === 'string' ? withoutMark(step) : []));
}

/** The keys below a node's declaration or a `class_mapping` rule, joined by colons. */
function withinDeclaration(keys: readonly string[]): string {
  return keys.length > 5 && keys.slice(0, 3).join(':') === 'parameters:reclass:storage'
    ? keys.slice(5).join(':')
    : '';
}

/** A file's own `classes`, or those of a node that the Salt master is to generate or register. */
export function isClassList(keys: readonly string[]): boolean {
  return keys.length === 1
    ? keys[0] === 'classes'
    : /^(classes|node_class(:value_template)?)$/.test(withinDeclaration(keys));
}

/** Whether the keys below these become `_param` entries of a declared node. */
function declaresParameters(keys: readonly string[]): boolean {
  return /^((repeat:)?params|node_param|cluster_param)$/.test(withinDeclaration(keys));
}

/** The pillar path that a mapping in a file fills, or undefined outside `parameters`. */
export function pillarPathOf(sourcePath: Path): Path | undefined {
  const keys = bareKeys(sourcePath);
  if (declaresParameters(keys)) return ['_param'];
  if (keys[0] !== 'parameters') return undefined;
  return withoutMarks(sourcePath.slice(1));
}

const known = new WeakMap<YamlDocument, readonly Mention[]>();

export function mentionsIn(text: string): readonly Mention[] {
  const document = parseYaml(text);
  const mentions: Mention[] = [];

  function visitScalar({ start, end, value }: SourceScalar, sourcePath: Path): void {
    if (typeof value !== 'string') return;
    // Reversed, so that an inner reference comes before the one around it.
    for (const found of findReferences(text.slice(start, end)).reverse()) {
      mentions.push({
        kind: 'reference',
        name: found.name,
        start: start + found.start,
        end: start + found.end,
      });
    }
    if (typeof sourcePath.at(-1) === 'number' && isClassList(bareKeys(sourcePath))) {
      mentions.push({ kind: 'class', name: value, sourcePath, start, end });
    }
  }

  function visit(node: SourceNode, sourcePath: Path): void {
    if (node.kind === 'scalar') visitScalar(node, sourcePath);
    if (node.kind === 'list') node.items.forEach((item, index) => visit(item, [...sourcePath, index]));
    if (node.kind !== 'mapping') return;
    const parent = pillarPathOf(sourcePath);
    for (const { key, value } of node.entries) {
      const name = keyText(key) ?? '';
      if (parent)
        mentions.push({
          kind: 'key',
          path: [...parent, ...bareKeys([name])],
          start: key.start,
          end: key.end,
        });
      visit(value, [...sourcePath, name]);
    }
  }

  if (!known.has(document)) {
    if (document.root) visit(document.root, []);
    known.set(document, mentions);
  }
  return known.get(document) ?? [];
}
