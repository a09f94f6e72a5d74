import { saltParts } from '../../../engines/salt-parts';
import { clusterFolder } from '../../../project/class-names';
import type { Files } from '../../../reclass/files';
import { editYaml, type YamlEdit } from '../../../yaml/edit';
import { parseYaml } from '../../../yaml/parse';
import { dig, type Path, type Value } from '../../../yaml/value';
import { flatLayoutSigns, formulaRoles } from '../engines-in-use';
import { baseLayer } from './base-layer';

const families = [...saltParts.keys()];

const networkPath = (role: string): Path => ['parameters', 'kubernetes', role, 'network'];

/** Whether the cluster's own classes are written for shared layers with the flat network layout. */
export function isFlatCluster(files: Files, cluster: string | undefined): boolean {
  const folder = cluster === undefined ? 'classes/cluster/' : clusterFolder(cluster);
  const documents: Value[] = [];
  for (const [file, text] of files) {
    if (file.startsWith(folder) && file.endsWith('.yml') && /^ +kubernetes(:|_\w+_enabled:)/m.test(text))
      documents.push(parseYaml(text).value);
  }
  const isSet = (...path: Path): boolean => documents.some((value) => dig(value, ...path) !== undefined);
  const has = (...keys: string[]): boolean =>
    formulaRoles.some((role) => isSet(...networkPath(role), ...keys));
  const isSwitched = (engine: string): boolean =>
    has(engine, 'enabled') || isSet('parameters', '_param', `kubernetes_${engine}_enabled`);
  return flatLayoutSigns.some((key) => has(key)) && !families.some(isSwitched);
}

function flatten(): Files {
  const usual = families[0] ?? 'none';
  const files = new Map(baseLayer);
  for (const role of formulaRoles) {
    const path = networkPath(role);
    const replace = (layer: string, key: string, valueIn: (network: Value | undefined) => Value): void => {
      const file = `classes/${layer}/kubernetes/${role}/cluster.yml`;
      const text = files.get(file) ?? '';
      const network = dig(parseYaml(text).value, ...path);
      const edits: YamlEdit[] = [
        { set: [...path, key], value: valueIn(network) },
        ...families.filter((name) => dig(network, name)).map((name) => ({ remove: [...path, name] })),
      ];
      files.set(file, editYaml(text, edits));
    };
    replace('service', 'etcd', (network) => dig(network, usual, 'etcd') ?? null);
    replace('system', 'engine', () => usual);
  }
  return files;
}

let flat: Files | undefined;

/** The bundled layer with the first engine's keys directly under `network`, and that engine by default. */
export function flatBaseLayer(): Files {
  return (flat ??= flatten());
}
