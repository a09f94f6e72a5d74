import type { Files } from '../../../reclass/files';
import { yamlFile } from '../render/node-file';
import { entriesIn, itemsIn, nameOf, type Reading, wordOf } from '../render/reading';
import { plainName, type Variables } from './host-variables';

export interface AddOns {
  readonly variables: Variables;
  readonly files: Files;
}

/** The Helm releases and the manifests, in the order in which they are installed. */
export function addOnsOf(reading: Reading): AddOns {
  const files = new Map<string, string>();
  const add = (path: string, ...documents: Parameters<typeof yamlFile>[2][]): void =>
    void files.set(path, yamlFile(path, reading, ...documents).text ?? '');
  const charts = entriesIn(reading.key('kubeadm:charts'))
    .filter(([, key]) => key.optional('enabled', true).isTrue())
    .map(([, key]) => {
      const name = nameOf(key, plainName);
      add(`charts/${name}/values.yaml`, key.section('values'));
      return {
        name,
        repository: wordOf(key.at('repository'), /^(https?|oci):\/\/[^\s{}@]+$/),
        chart: wordOf(key.at('chart'), plainName),
        version: wordOf(key.at('version'), /^\w[\w.+-]*$/),
        namespace: wordOf(key.at('namespace'), plainName),
      };
    });
  const namespaces = [...new Set(charts.map(({ namespace }) => namespace))];
  if (charts.length > 0)
    add(
      'charts/namespaces.yaml',
      ...namespaces.map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
    );
  const manifests = entriesIn(reading.key('kubeadm:manifests'))
    .filter(([, key]) => itemsIn(key).length > 0)
    .map(([, key]) => {
      const name = nameOf(key, plainName);
      add(`manifests/${name}.yaml`, ...itemsIn(key));
      return name;
    });
  return { variables: { cluster_charts: charts, cluster_manifests: manifests }, files };
}
