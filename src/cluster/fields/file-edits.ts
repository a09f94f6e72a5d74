import { parseYaml } from '../../yaml/parse';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { withoutMark } from '../key-marks';
import { closestParameter, type Home } from './homes';
import { rawOf, spellingIn, type Layer } from './layers';

function contentOf(draft: Draft, file: string): Value {
  return parseYaml(draft.text(file) ?? '').value;
}

/** Sets a pillar key in a file. With `replace` the key gets its `~`. */
export function putValue(
  draft: Draft,
  { file, probe }: Home,
  path: Path,
  value: Value,
  replace = false,
): void {
  const content = contentOf(draft, file);
  const spelt: string[] = [];
  let found: Value | undefined = content;
  for (const key of ['parameters', ...path.map(String)]) {
    if (typeof found === 'string') {
      // A parent given by reference can take no key of its own, so it is spelt out.
      const layer: Layer = { file, sourcePath: spelt, raw: found, replaces: false };
      found = rawOf(probe.sample, [layer]) ?? null;
      draft.edit(file, { set: [...spelt], value: found });
    }
    const spelling: string = spellingIn(found, key) ?? key;
    spelt.push(spelling);
    found = dig(found, spelling);
  }
  if (replace && !spelt.some((key) => key.startsWith('~'))) {
    const to = `~${withoutMark(path.at(-1) ?? '')}`;
    if (found !== undefined) draft.edit(file, { rename: [...spelt], to });
    spelt.splice(-1, 1, to);
  }
  const isParameter = path.length === 2 && path[0] === '_param';
  const after = isParameter ? closestParameter(dig(content, 'parameters'), String(path[1]))?.key : undefined;
  draft.edit(file, { set: spelt, value, after });
}

/** The length of the path to the outermost parent that a layer's file replaces, or 0. */
export function replacedDepth({ sourcePath }: Layer): number {
  return sourcePath.slice(0, -1).findIndex((key) => String(key).startsWith('~')) + 1;
}

/** Removes a layer. A `~parent` stays even when it is empty, or what it replaces would come back. */
export function removeLayer(draft: Draft, layer: Layer): void {
  const { file, sourcePath } = layer;
  const parent = sourcePath.slice(0, replacedDepth(layer));
  const content = contentOf(draft, file);
  if (dig(content, ...sourcePath) === undefined) return;
  const isEmptied = sourcePath.slice(parent.length).every((_, extra) => {
    const holder = dig(content, ...sourcePath.slice(0, parent.length + extra));
    return isMapping(holder) && holder.size === 1;
  });
  draft.edit(
    file,
    parent.length > 0 && isEmptied ? { set: parent, value: new Map() } : { remove: sourcePath },
  );
}
