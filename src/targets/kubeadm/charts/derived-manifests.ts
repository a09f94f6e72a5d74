import type { Project } from '../../../project/project';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig, isList, type Value } from '../../../yaml/value';
import { usesBgp } from '../render/bgp';
import type { Reading } from '../render/reading';
import { overlay, type Tree, valueOfTree } from '../render/tree';
import { chartPath, installedCharts, installedEngines, manifestPath } from './chart-entries';
import { rackPeerings } from './peerings';
import { grantedNamespaces, roleBindings } from './role-bindings';

/** The playbook deletes what has this label and has left the model, since it would still grant or route. */
const labels = { 'cluster-model/derived': 'true' };

const bindingKinds = ['ClusterRoleBinding', 'RoleBinding'].map((kind) => `${kind}.rbac.authorization.k8s.io`);

export interface DerivedManifests {
  /** Applied before the other manifests, which may need the pods' network. */
  readonly bgp: readonly Tree[];
  /** Applied after them, since they may make its namespaces. */
  readonly signIn: readonly Tree[];
  /** By kind, the `NAMESPACE/NAME` of each object that has the label. */
  readonly names: Readonly<Record<string, readonly string[]>>;
}

/** To apply one of these again, bare, would take its labels away. */
function namespacesMadeElsewhere(pillar: Value): (Value | undefined)[] {
  const objects = entriesOf(dig(pillar, ...manifestPath())).flatMap(([, list]) => (isList(list) ? list : []));
  return [
    ...installedCharts(pillar).map((name) => dig(pillar, ...chartPath(name, 'namespace'))),
    ...objects
      .filter((each) => dig(each, 'kind') === 'Namespace')
      .map((each) => dig(each, 'metadata', 'name')),
  ];
}

/** The objects that follow from the model's BGP and sign-in. */
export function derivedManifests(project: Project, reading: Reading): DerivedManifests {
  const engine = installedEngines(reading.pillar)[0]?.bgp;
  const labelled = (objects: readonly Tree[]): Tree[] =>
    objects.map((object) => overlay(object, { metadata: { labels } }));
  const bgp = labelled(
    engine && usesBgp(reading) ? engine.objects(rackPeerings(project, reading.errors)) : [],
  );
  const bindings = labelled(roleBindings(reading));
  const made = namespacesMadeElsewhere(reading.pillar);
  const namespaces = grantedNamespaces(reading)
    .filter((name) => !made.includes(name))
    .map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));

  const all = [...bgp, ...bindings].map(valueOfTree);
  const namesOf = (kind: string): string[] =>
    all
      .filter((object) => dig(object, 'kind') === kind.split('.')[0])
      .map((object) => ['namespace', 'name'].map((part) => textOf(dig(object, 'metadata', part))).join('/'));
  const kinds = [...bindingKinds, ...(engine?.kinds ?? [])];
  return {
    bgp,
    signIn: [...namespaces, ...bindings],
    names: Object.fromEntries(kinds.map((kind) => [kind, namesOf(kind)])),
  };
}
