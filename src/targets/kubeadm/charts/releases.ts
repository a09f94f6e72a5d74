import { kubeadmParts } from '../../../engines/kubeadm-parts';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Value } from '../../../yaml/value';
import { releaseKeys } from '../keys/chart-keys';
import { isGiven, type Reading, requireFormat, requireName } from '../render/reading';
import { bundledAddOns } from './bundled-add-ons';
import { installedCharts } from './chart-entries';

export const sourceFields = ['repository', 'chart', 'version', 'namespace'] as const;
type SourceField = (typeof sourceFields)[number];

export interface Release extends Readonly<Record<SourceField, string>> {
  readonly name: string;
}

/** The names of the releases that the editor knows, and works out values for. */
export const reservedNames = [...kubeadmParts.keys(), ...bundledAddOns.keys()];

/** The engine, the bundled add-ons, then the user's own in the order of the model. */
export function releaseNames(pillar: Value): string[] {
  const installed = installedCharts(pillar);
  return [...new Set([...reservedNames.filter((name) => installed.includes(name)), ...installed])];
}

function fieldOf(entry: PillarKey, step: SourceField): string {
  const key = entry.at(step);
  const text = isGiven(key) ? key.text() : '';
  requireFormat(key, text, releaseKeys[step].format ?? 'word', text ? 'is not valid' : 'is not set');
  return text;
}

export function readReleases(reading: Reading): Release[] {
  const names = releaseNames(reading.pillar);
  return names.flatMap((name) => {
    const entry = reading.key('kubeadm:charts').at(name);
    requireName(entry, 'release');
    const release = {
      name,
      repository: fieldOf(entry, 'repository'),
      chart: fieldOf(entry, 'chart'),
      version: fieldOf(entry, 'version'),
      namespace: fieldOf(entry, 'namespace'),
    };
    const chart = kubeadmParts.get(name)?.crdChart;
    if (!chart) return release;
    const crds = { ...release, name: `${name}-crds`, chart };
    if (names.includes(crds.name))
      reading.key('kubeadm:charts').at(crds.name).fail(`has the name of a release that ${name} brings`);
    return [crds, release];
  });
}
