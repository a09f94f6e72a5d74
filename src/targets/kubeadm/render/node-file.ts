import { LRUCache } from 'lru-cache';
import { keyAt } from '../../../spec/describe-key';
import { PillarKey } from '../../../spec/pillar-key';
import type { Line, Preview } from '../../../spec/preview';
import { scalarJson } from '../../../yaml/json';
import { printScalar } from '../../../yaml/print';
import { tryPlainScalar } from '../../../yaml/scalar-tags';
import { type Scalar, Timestamp } from '../../../yaml/value';
import { buildPreview } from '../../salt/render/build-preview';
import { kubeadmPillarKeys } from '../keys/pillar-keys';
import type { Reading } from './reading';
import { listItemsOf, membersOf, type Tree, valueOfTree } from './tree';

/** A line, with the key that decides it. */
export function lineFrom(key: Tree | undefined, text: string): Line {
  if (!(key instanceof PillarKey)) return { text };
  return { text, key, help: keyAt(kubeadmPillarKeys, key.path)?.help || `Set by ${key.name}.` };
}

export function nodeFile(
  path: string,
  language: Preview['language'],
  { errors }: Reading,
  lines: readonly (Line | string)[],
): Preview {
  return buildPreview({ path, language, lines, errors });
}

/** Go's YAML also takes `y` for a boolean and `1e3` for a number. Most words recur in every node's files. */
const goTexts = new LRUCache<string, string>({
  max: 2000,
  memoMethod(text) {
    const looksTyped = /^[yn]$/i.test(text) || !Number.isNaN(Number(text.replace(/^[+-]|_/g, '')));
    return printScalar(text, looksTyped || tryPlainScalar(text) !== text ? { quotes: 'double' } : {});
  },
});

function goScalar(value: Scalar): string {
  const text = value instanceof Timestamp ? value.text : value;
  return typeof text === 'string' ? goTexts.memo(text) : printScalar(text);
}

/** Adds a tree's lines, and says whether it has any. `lead` begins the first, and `margin` the others. */
function addBlock(lines: Line[], tree: Tree, lead = '', margin = ''): boolean {
  const start = (index: number): string => (index === 0 ? lead : margin);
  const [deeper, before] = [`${margin}  `, lines.length];
  membersOf(tree)?.forEach(([name, child], index) => {
    const head = `${start(index)}${goScalar(name)}:`;
    const inner = listItemsOf(child) ? margin : deeper;
    const place = lines.push({ text: head }) - 1;
    if (!addBlock(lines, child, inner, inner)) lines[place] = lineFrom(child, `${head} ${oneLineOf(child)}`);
  });
  listItemsOf(tree)?.forEach((item, index) => {
    const head = `${start(index)}- `;
    if (!addBlock(lines, item, head, deeper)) lines.push(lineFrom(item, head + oneLineOf(item)));
  });
  return lines.length > before;
}

function oneLineOf(tree: Tree): string {
  return membersOf(tree) ? '{}' : listItemsOf(tree) ? '[]' : goScalar(valueOfTree(tree) as Scalar);
}

export function yamlFile(path: string, reading: Reading, ...documents: Tree[]): Preview {
  const lines: Line[] = [];
  for (const each of documents) {
    if (lines.length > 0) lines.push({ text: '---' });
    if (!addBlock(lines, each)) lines.push({ text: oneLineOf(each) });
  }
  return nodeFile(path, 'yaml', reading, lines);
}

function jsonLines(tree: Tree, head = '', tail = '', margin = ''): Line[] {
  const members = membersOf(tree);
  const children = members ?? listItemsOf(tree)?.map((item) => ['', item] as const);
  if (!children) return [lineFrom(tree, margin + head + scalarJson(valueOfTree(tree) as Scalar) + tail)];
  const inner = children.flatMap(([name, child], index) =>
    jsonLines(
      child,
      members && `${JSON.stringify(name)}: `,
      index < children.length - 1 ? ',' : '',
      `${margin}  `,
    ),
  );
  return [
    { text: margin + head + (members ? '{' : '[') },
    ...inner,
    { text: margin + (members ? '}' : ']') + tail },
  ];
}

export function jsonFile(path: string, reading: Reading, document: Tree): Preview {
  return nodeFile(path, 'json', reading, jsonLines(document));
}

const tomlKey = (name: string): string => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));

function tomlValue(tree: Tree): string {
  const members = membersOf(tree)?.map(([name, member]) => `${tomlKey(name)} = ${tomlValue(member)}`);
  const items = listItemsOf(tree)?.map(tomlValue);
  return members
    ? `{ ${members.join(', ')} }`
    : items
      ? `[${items.join(', ')}]`
      : scalarJson(valueOfTree(tree) as Scalar);
}

function tomlLines(tree: Tree, table: readonly string[] = []): Line[] {
  const members = membersOf(tree) ?? [];
  const values = members.filter(([, member]) => !membersOf(member));
  const hasHeader = table.length > 0 && (values.length > 0 || members.length === 0);
  return [
    ...(hasHeader ? [{ text: '' }, { text: `[${table.map(tomlKey).join('.')}]` }] : []),
    ...values.map(([name, value]) => lineFrom(value, `${tomlKey(name)} = ${tomlValue(value)}`)),
    ...members.flatMap(([name, member]) => (membersOf(member) ? tomlLines(member, [...table, name]) : [])),
  ];
}

export function tomlFile(path: string, reading: Reading, document: Tree): Preview {
  return nodeFile(path, 'plaintext', reading, tomlLines(document));
}
