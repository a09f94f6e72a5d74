import { parseYaml } from '../yaml/parse';
import { isTruthy } from '../yaml/python';
import { dig } from '../yaml/value';
import type { Files } from './files';
import { configFile } from './settings';

/** Kapitan's own options. It lies in the folder above the inventory. */
export const kapitanFile = '.kapitan';

/**
 * For an inventory with `targets/` in place of `nodes/`: the options, as YAML, that Kapitan gives reclass
 * where `reclass-config.yml` is silent.
 */
export function kapitanDefaults(files: Files): string | undefined {
  let hasTargets = false;
  for (const path of files.keys()) {
    if (path.startsWith('nodes/')) return undefined;
    hasTargets ||= path.startsWith('targets/');
  }
  // Plain reclass can be told of `targets/` too, and then only Kapitan's own key or file tells the two apart.
  const namesFolder = files.get(configFile)?.includes('nodes_uri');
  const isMarked = (): boolean =>
    files.has(kapitanFile) || [...files.values()].some((text) => /^ +kapitan:/m.test(text));
  if (!hasTargets || (namesFolder && !isMarked())) return undefined;
  const { value } = parseYaml(files.get(kapitanFile) ?? '');
  const composes =
    dig(value, 'global', 'compose-target-name') ??
    dig(value, 'compile', 'compose-node-name') ??
    dig(value, 'global', 'compose-node-name');
  return `{nodes_uri: targets, allow_none_override: true, compose_node_name: ${isTruthy(composes)}}`;
}
