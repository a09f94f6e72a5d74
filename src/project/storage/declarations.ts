import { byIdentity } from '../../spec/by-identity';
import { entriesOf, textOf, textsOf } from '../../yaml/plain';
import { dig, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';
import type { NodeContent } from '../node-file';
import { expandRepeat, repeatCount, RepeatError, repeatLimit } from './repeat';

export interface Declaration extends NodeContent {
  /** The keys under `reclass:storage:node` that declare it. Entries that share a name merge. */
  readonly keys: readonly [string, ...string[]];
  readonly repeat?: { readonly key: string; readonly index: number };
}

export interface Declarations {
  readonly byHostname: ReadonlyMap<string, Declaration>;
  /** Entries from which the Salt master could not write files, by their path in its pillar. */
  readonly problems: readonly { readonly message: string; readonly path: Path }[];
}

export const declarationsPath = ['reclass', 'storage', 'node'] as const;

function declare(key: string, entry: Value, hostname: string, earlier?: Declaration): Declaration {
  const system = (['kernel', 'cluster', 'environment'] as const).flatMap((name) => {
    const text = textOf(dig(entry, name));
    return text === undefined ? [] : [[name, text] as const];
  });
  return {
    keys: earlier ? [...earlier.keys, key] : [key],
    repeat: earlier?.repeat,
    hostname,
    domain: textOf(dig(entry, 'domain')) ?? earlier?.domain ?? '',
    classes: [...(earlier?.classes ?? []), ...textsOf(dig(entry, 'classes'))],
    params: new Map([...(earlier?.params ?? []), ...entriesOf(dig(entry, 'params'))]),
    system: { ...earlier?.system, ...Object.fromEntries(system) },
    parameters: new Map([...(earlier?.parameters ?? []), ...entriesOf(dig(entry, 'parameters'))]),
  };
}

// An edit leaves most entries the same objects, and their declarations then are too.
const declaredBy = new WeakMap<object, Declaration>();

function declareAlone(key: string, entry: Mapping, hostname: string): Declaration {
  let declaration = declaredBy.get(entry);
  if (declaration?.keys[0] !== key) declaredBy.set(entry, (declaration = declare(key, entry, hostname)));
  return declaration;
}

function readStorage(storage: Value | undefined): Declarations {
  const byHostname = new Map<string, Declaration>();
  const problems: Declarations['problems'][number][] = [];
  const repeated: [string, ReadonlyMap<string, string>][] = [];
  const symbol = textOf(dig(storage, 'repeat_count_replace_symbol'));

  for (const [key, entry] of entriesOf(dig(storage, 'node'))) {
    if (!isMapping(entry)) continue;
    const name = textOf(entry.get('name'));
    if (name === undefined) continue;
    if (!entry.has('repeat')) {
      const earlier = byHostname.get(name);
      byHostname.set(name, earlier ? declare(key, entry, name, earlier) : declareAlone(key, entry, name));
      continue;
    }
    try {
      const nodes = expandRepeat(entry, repeatCount(entry, repeatLimit - repeated.length), symbol);
      nodes.forEach(({ hostname, params }, index) => {
        const declaration = declare(key, entry, hostname, byHostname.get(hostname));
        byHostname.set(hostname, { ...declaration, repeat: { key, index } });
        repeated.push([hostname, params]);
      });
    } catch (error) {
      if (!(error instanceof RepeatError)) throw error;
      problems.push({
        message: `In ${key}, ${error.message}.`,
        path: [...declarationsPath, key, ...error.path],
      });
    }
  }
  // Repeated params are written last, so they win over those of any other entry.
  for (const [hostname, params] of repeated) {
    const node = byHostname.get(hostname);
    if (node) byHostname.set(hostname, { ...node, params: new Map([...node.params, ...params]) });
  }
  return { byHostname, problems };
}

const noDeclarations = readStorage(undefined);
const readOnce = byIdentity(readStorage);

/** The nodes that a Salt master with this pillar would write files for. */
export function declarationsIn(pillar: Value | undefined): Declarations {
  const storage = dig(pillar, 'reclass', 'storage');
  return isMapping(storage) ? readOnce(storage) : noDeclarations;
}
