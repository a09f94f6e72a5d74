import { isInSharedLayer } from '../../project/class-names';
import { entriesOf } from '../../yaml/plain';
import { dig, type Path } from '../../yaml/value';
import type { Draft } from '../draft';
import { clusterSources, paramsUsedBy, placeIn, samplePillar, type Source, sourceOf, walk } from '../sources';
import type { PrefixedParam } from './node-prefixes';

/** MCP's system layer refers to `cluster_node01` to `03`, however many control nodes there are. */
export function isRequiredSeat(param: string): boolean {
  return /^cluster_node0[123]_/.test(param);
}

/** For each of the parameters that something else still refers to, one place that does. */
function findUses(
  sources: readonly Source[],
  names: ReadonlySet<string>,
): Map<string, { file: string; path: Path }> {
  const uses = new Map<string, { file: string; path: Path }>();
  const usedByOwn = new Map<string, string[]>();
  for (const { file, parameters } of sources) {
    const isShared = isInSharedLayer(file);
    walk(parameters, [], (value, path) => {
      if (typeof value !== 'string') return;
      const owner = String(path[1]);
      const used = paramsUsedBy(value).filter((name) => names.has(name));
      if (!isShared && path[0] === '_param' && names.has(owner)) usedByOwn.set(owner, used);
      else for (const name of used) uses.set(name, { file, path: ['parameters', ...path] });
    });
  }
  // A parameter that stays keeps those that it refers to. A Map's loop reaches what is added to it.
  for (const [name, use] of uses)
    for (const each of usedByOwn.get(name) ?? []) if (!uses.has(each)) uses.set(each, use);
  return uses;
}

/** Removes the parameters of nodes that are gone, but for those without which the model would not resolve. */
export function removeParams(draft: Draft, params: readonly PrefixedParam[]): void {
  const { project } = draft;
  const names = new Set(params.map(({ name }) => name).filter((name) => !isRequiredSeat(name)));
  const own = clusterSources(project);
  const merged = (['master', 'control', 'compute'] as const).flatMap(
    (role) => samplePillar(project, role)?.mergeOrder ?? [],
  );
  const shared = [...new Set(merged)].filter(isInSharedLayer);
  const uses = findUses([...shared.map((file) => sourceOf(project, file)), ...own], names);

  for (const { file, parameters } of own) {
    for (const [name] of entriesOf(dig(parameters, '_param'))) {
      if (names.has(name) && !uses.has(name)) draft.edit(file, { remove: ['parameters', '_param', name] });
    }
  }
  for (const [name, { file, path }] of uses) {
    if (!project.isEditable(file)) continue;
    const place = placeIn(project, file, path);
    draft.note(
      `${path.slice(1).join(':')} still refers to ${name}, which belonged to a removed node. Point it at another.`,
      place,
    );
  }
}
