import { parseYaml } from '../yaml/parse';
import { entriesOf, textOf, textsOf } from '../yaml/plain';
import { printScalar } from '../yaml/print';
import { pythonStr } from '../yaml/python';
import { readPlainScalar } from '../yaml/scalar-tags';
import { dig, isList, isMapping, type Path, type Value } from '../yaml/value';

/** What a node's file says. */
export interface NodeContent {
  readonly hostname: string;
  readonly domain: string;
  readonly classes: readonly string[];
  readonly params: ReadonlyMap<string, Value>;
  /** `kernel`, `cluster` and `environment`, where the entry sets them. */
  readonly system?: Readonly<Partial<Record<'kernel' | 'cluster' | 'environment', string>>>;
  /** Further top-level parameters. */
  readonly parameters?: ReadonlyMap<string, Value>;
}

/** The key of the machine's own settings, unless its entry under `reclass:storage:node` names another. */
const usualKernel = 'linux';

/** Where a node's file gives its hostname or its domain. */
export function identityPath(key: 'name' | 'domain', kernel = usualKernel): Path {
  return ['parameters', kernel, 'system', key];
}

export function fullNameOf({ hostname, domain }: Pick<NodeContent, 'hostname' | 'domain'>): string {
  return domain === '' ? hostname : `${hostname}.${domain}`;
}

export function generatedFileOf(node: Pick<NodeContent, 'hostname' | 'domain'>): string {
  return `nodes/_generated/${fullNameOf(node).replace(/[/\\]/g, '_')}.yml`;
}

/** The Salt master prints values without quotes, so the text `10` comes back as a number. */
export function asGenerated(value: Value): Value {
  return typeof value === 'string' && /^[\w.:+-]+$/.test(value) ? readPlainScalar(value) : value;
}

function printValue(value: Value): string {
  const read = asGenerated(value);
  return isList(read) || isMapping(read) ? pythonStr(read) : printScalar(read);
}

/** A node's file, laid out as the Salt master lays it out. */
export function printNodeFile(node: NodeContent): string {
  const lines = (indent: string, entries: Iterable<readonly [string, Value]>): string[] =>
    [...entries].map(([key, value]) => `${indent}${printScalar(key)}: ${printValue(value)}`);
  return [
    'classes:',
    ...node.classes.map((name) => `- ${printScalar(name)}`),
    'parameters:',
    ...(node.params.size > 0 ? ['  _param:', ...lines('    ', node.params)] : []),
    `  ${printScalar(node.system?.kernel ?? usualKernel)}:`,
    '    system:',
    ...lines('      ', [
      ['name', node.hostname],
      ['domain', node.domain],
      ['cluster', node.system?.cluster ?? 'default'],
      ['environment', node.system?.environment ?? 'prd'],
    ]),
    ...lines('  ', node.parameters ?? []),
    '',
  ].join('\n');
}

/** What a node's own file says. Where it gives no plain hostname or domain, the node's name does. */
export function readNodeFile(name: string, text: string): NodeContent {
  const { value } = parseYaml(text);
  const literal = (key: 'name' | 'domain'): string | undefined => {
    const found = textOf(dig(value, ...identityPath(key)));
    return found?.includes('${') ? undefined : found;
  };
  const [first = name, ...rest] = name.split('.');
  return {
    hostname: literal('name') ?? first,
    domain: literal('domain') ?? rest.join('.'),
    classes: textsOf(dig(value, 'classes')),
    params: new Map(entriesOf(dig(value, 'parameters', '_param'))),
  };
}
