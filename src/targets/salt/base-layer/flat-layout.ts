import { clusterFolder } from '../../../project/class-names';
import type { Files } from '../../../reclass/files';
import { editYaml, type YamlEdit } from '../../../yaml/edit';
import { parseYaml } from '../../../yaml/parse';
import { dig, type Path, type Value } from '../../../yaml/value';
import { baseLayer } from './base-layer';

const roles = ['pool', 'master'];
const engines = ['calico', 'flannel', 'opencontrail'];
/** Only formula 2017.09 reads these directly under `network`. */
const flatKeys = ['etcd', 'calicoctl', 'cni', 'config', 'private_ip_range'];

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
  const has = (...keys: string[]): boolean => roles.some((role) => isSet(...networkPath(role), ...keys));
  const isSwitched = (engine: string): boolean =>
    has(engine, 'enabled') || isSet('parameters', '_param', `kubernetes_${engine}_enabled`);
  return flatKeys.some((key) => has(key)) && !engines.some(isSwitched);
}

function flatten(): Files {
  const files = new Map(baseLayer);
  for (const role of roles) {
    const path = networkPath(role);
    const replace = (layer: string, key: string, valueIn: (network: Value | undefined) => Value): void => {
      const file = `classes/${layer}/kubernetes/${role}/cluster.yml`;
      const text = files.get(file) ?? '';
      const network = dig(parseYaml(text).value, ...path);
      const edits: YamlEdit[] = [
        { set: [...path, key], value: valueIn(network) },
        ...engines.filter((name) => dig(network, name)).map((name) => ({ remove: [...path, name] })),
      ];
      files.set(file, editYaml(text, edits));
    };
    replace('service', 'etcd', (network) => dig(network, 'calico', 'etcd') ?? null);
    replace('system', 'engine', () => 'calico');
  }
  return files;
}

let flat: Files | undefined;

/** The bundled layer with Calico's keys directly under `network`, and Calico as the engine by default. */
export function flatBaseLayer(): Files {
  return (flat ??= flatten());
}
