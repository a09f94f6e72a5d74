import { formatRanges } from '../../net/ranges';
import type { Project } from '../../project/project';
import { type Declaration, declarationsPath } from '../../project/storage/declarations';
import { repeatRanges } from '../../project/storage/repeat';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, isMapping, type Mapping, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { originOf, placeOf, sourceOf } from '../sources';

function withEntries(value: Value | undefined, entries: Record<string, Value | undefined>): Mapping {
  const merged = new Map<string, Value | undefined>([...entriesOf(value), ...Object.entries(entries)]);
  return new Map([...merged].flatMap(([key, item]) => (item === undefined ? [] : [[key, item] as const])));
}

/** An entry for one node of a repeat, with its name and its repeated params spelt out. */
export function spellOut(entry: Value, node: Declaration): Mapping {
  const repeated = entriesOf(dig(entry, 'repeat', 'params')).map(
    ([name]) => [name, node.params.get(name)] as const,
  );
  const params = withEntries(dig(entry, 'params'), Object.fromEntries(repeated));
  return withEntries(entry, { name: node.hostname, params, repeat: undefined });
}

/** The entry for `count` nodes of a repeat, from its node number `from`. */
function slice(entry: Value, resolved: Value, from: number, count: number): Mapping {
  const repeat = dig(entry, 'repeat');
  if (from === 0) return withEntries(entry, { repeat: withEntries(repeat, { count }) });
  const start = (...path: string[]): number => Number(dig(resolved, 'repeat', ...path, 'start') ?? 1) + from;
  const params = entriesOf(dig(repeat, 'params')).map(([name, param]): [string, Value] => {
    const isCounted = textOf(dig(param, 'value'))?.includes('<<count>>');
    return [name, isCounted ? withEntries(param, { start: start('params', name) }) : param];
  });
  const ranges = [...repeatRanges(resolved, from + count)].map(
    ([name, list]) => [name, formatRanges(list.slice(from))] as const,
  );
  const ip_ranges = ranges.length > 0 ? new Map(ranges) : undefined;
  const changes = { count, start: start(), params: new Map(params), ip_ranges, network_ranges: undefined };
  return withEntries(entry, { repeat: withEntries(repeat, changes) });
}

function splitOne(draft: Draft, project: Project, key: string, hostnames: ReadonlySet<string>): void {
  const { master } = project;
  if (!master) return;
  const path = [...declarationsPath, key];
  const holders = master.mergeOrder
    .map((file) => ({ file, entry: dig(sourceOf(project, file).parameters, ...path) }))
    .filter(({ entry }) => entry !== undefined);
  const [{ file = '', entry = null } = {}] = holders;
  if (holders.length !== 1 || !project.isEditable(file) || !isMapping(entry)) {
    throw new Refusal(
      `The repeat in ${key} makes its nodes all alike, and it is not written in one class of this cluster, so one of them cannot be set apart. Change the repeat by hand.`,
      placeOf(originOf(project, master, [...path, 'repeat', 'count'])),
    );
  }
  const nodes = [...project.declarations.byHostname.values()].filter((node) => node.repeat?.key === key);
  const resolved = dig(master.parameters, ...path) ?? null;
  let after = key;
  for (let from = 0; from < nodes.length;) {
    const node = nodes[from] as Declaration;
    const isApart = hostnames.has(node.hostname);
    let end = from + 1;
    while (!isApart && end < nodes.length && !hostnames.has(nodes[end]?.hostname ?? '')) end++;
    let newKey = from === 0 ? key : `${key}_${isApart ? 'node' : 'from'}${String(from + 1).padStart(2, '0')}`;
    while (from > 0 && dig(master.parameters, ...declarationsPath, newKey) !== undefined) newKey += '_';
    const value = isApart ? spellOut(entry, node) : slice(entry, resolved, from, end - from);
    draft.edit(file, { set: ['parameters', ...declarationsPath, newKey], value, after });
    after = newKey;
    from = end;
  }
}

/**
 * Gives each of these nodes that a `repeat` makes an entry of its own, and leaves the others in
 * shorter repeats. No second entry can do that: the Salt master lets repeated params win.
 */
export function splitRepeats(draft: Draft, hostnames: readonly string[]): void {
  const { project } = draft;
  const keys = new Set(
    hostnames.flatMap((name) => project.declarations.byHostname.get(name)?.repeat?.key ?? []),
  );
  for (const key of keys) splitOne(draft, project, key, new Set(hostnames));
}
