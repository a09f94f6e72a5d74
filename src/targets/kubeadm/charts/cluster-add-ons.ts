import { kubeadmParts } from '../../../engines/kubeadm-parts';
import type { Project } from '../../../project/project';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview, PreviewError } from '../../../spec/preview';
import { isList, isMapping } from '../../../yaml/value';
import { podSecurityLevels } from '../keys/chart-keys';
import { yamlFile } from '../render/node-file';
import { entriesIn, isGiven, itemsIn, Reading, requireName } from '../render/reading';
import { KeptNull, overlay, type Tree } from '../render/tree';
import { bundledAddOns } from './bundled-add-ons';
import { type ClusterNodes, clusterNodes, firstPillar } from './cluster-nodes';
import { type DerivedManifests, derivedManifests } from './derived-manifests';
import { podNetwork } from './pod-network';
import { readReleases, type Release, releaseNames } from './releases';

export interface ClusterAddOns {
  /** In the order in which they are installed, after `charts/namespaces.yaml` is applied. */
  readonly releases: readonly Release[];
  /** The names of the manifests, which are applied after that. */
  readonly manifests: readonly string[];
  /** `charts/namespaces.yaml`, `charts/NAME/values.yaml` and `manifests/NAME.yaml`. Each has its own errors. */
  readonly files: ReadonlyMap<string, () => Preview>;
  /** By kind, each `NAMESPACE/NAME` that follows from the model. The playbook deletes those that no longer do. */
  readonly derived: Readonly<Record<string, readonly string[]>>;
  /** What is wrong with the two lists. */
  readonly errors: readonly PreviewError[];
}

/** To Helm, a null takes one of the chart's defaults away, so it must get there. */
function verbatim(key: PillarKey): Tree {
  const { value, path, errors } = key;
  if (value === null) return new KeptNull(value, path, errors);
  if (isList(value) && value.length > 0) return key.items().map(verbatim);
  if (!isMapping(value) || value.size === 0) return key;
  return Object.fromEntries(key.entries().map(([name, each]) => [name, verbatim(each)]));
}

const entryOf = (reading: Reading, name: string): PillarKey => reading.key('kubeadm:charts').at(name);

function valuesOf(name: string, reading: Reading, nodes: ClusterNodes): Tree {
  const part = kubeadmParts.get(name);
  const ours =
    part?.values(podNetwork(part, reading, nodes)) ?? bundledAddOns.get(name)?.values?.(reading, nodes);
  const given = entryOf(reading, name).at('values');
  return isGiven(given) && given.mapping().size > 0 ? overlay(ours ?? {}, verbatim(given)) : (ours ?? {});
}

/** A namespace that releases share gets the loosest of their levels. */
function namespacesOf(names: readonly string[], reading: Reading): Tree[] {
  const entries = names.map((name) => entryOf(reading, name));
  const byName = new Map(entries.map((entry) => [entry.at('namespace').value, entry.at('namespace')]));
  return [...byName].map(([value, name]) => {
    const levels = entries
      .filter((entry) => entry.at('namespace').value === value)
      .map((entry) => entry.at('podSecurity'));
    const [level] = podSecurityLevels.flatMap((each) => levels.filter((key) => key.value === each));
    const labels = level && { 'pod-security.kubernetes.io/enforce': level };
    return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } };
  });
}

/** By name. An add-on's own objects come before those of the user's manifest of the same name. */
function manifestsOf(
  names: readonly string[],
  reading: Reading,
  derived: DerivedManifests,
  nodes: ClusterNodes,
): Map<string, Tree[]> {
  const all = new Map<string, Tree[]>();
  const add = (name: string, objects: readonly Tree[] = []): void => {
    if (objects.length > 0) all.set(name, [...(all.get(name) ?? []), ...objects]);
  };
  add('bgp', derived.bgp);
  for (const name of names) add(name, bundledAddOns.get(name)?.objects?.(reading, nodes));
  for (const [name, key] of entriesIn(reading.key('kubeadm:manifests'))) {
    // It becomes the name of a file.
    requireName(key, 'release');
    add(name, itemsIn(key).map(verbatim));
  }
  add('sign-in', derived.signIn);
  return all;
}

/** The Helm releases and manifests of a cluster: the engine, the bundled add-ons, then the user's own. */
export function clusterAddOns(project: Project): ClusterAddOns {
  const pillar = firstPillar(project);
  const reading = new Reading(pillar);
  const names = releaseNames(pillar);
  const releases = readReleases(reading);
  const derived = derivedManifests(project, reading);
  const manifests = manifestsOf(names, reading, derived, clusterNodes(project));

  const files = new Map<string, () => Preview>();
  const add = (path: string, documents: (own: Reading) => Tree[]): void => {
    files.set(path, () => {
      const own = new Reading(pillar);
      return yamlFile(path, own, ...documents(own));
    });
  };
  for (const { name } of releases)
    add(`charts/${name}/values.yaml`, (own) => [valuesOf(name, own, clusterNodes(project))]);
  if (names.length > 0) add('charts/namespaces.yaml', (own) => namespacesOf(names, own));
  for (const [name, objects] of manifests) add(`manifests/${name}.yaml`, () => objects);
  return {
    releases,
    manifests: [...manifests.keys()],
    files,
    derived: derived.names,
    errors: reading.errors,
  };
}
