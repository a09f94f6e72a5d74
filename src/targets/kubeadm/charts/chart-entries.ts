import { type KubeadmEngine, kubeadmParts } from '../../../engines/kubeadm-parts';
import { parsePool } from '../../../net/ranges';
import type { AddressRange } from '../../../net/subnet';
import type { EngineUse } from '../../../spec/engine';
import { itemPaths, type Sourced, textAt } from '../../../spec/sourced';
import { entriesOf } from '../../../yaml/plain';
import { isTruthy } from '../../../yaml/python';
import { dig, isMapping, type Path, type Value } from '../../../yaml/value';

export const chartPath = (...steps: string[]): string[] => ['kubeadm', 'charts', ...steps];

export const manifestPath = (...steps: string[]): string[] => ['kubeadm', 'manifests', ...steps];

export const signedKubeletsPath: Path = ['kubeadm', 'kubelet', 'serverTLSBootstrap'];

export const podRangePath: Path = ['kubeadm', 'cluster', 'networking', 'podSubnet'];

export function isInstalled(pillar: Value, name: string): boolean {
  const entry = dig(pillar, ...chartPath(name));
  return isMapping(entry) && isTruthy(entry.get('enabled') ?? true);
}

export function installedCharts(pillar: Value): string[] {
  return entriesOf(dig(pillar, ...chartPath())).flatMap(([name]) => (isInstalled(pillar, name) ? name : []));
}

export function installedEngines(pillar: Value): KubeadmEngine[] {
  return [...kubeadmParts.values()].filter(({ engine }) => isInstalled(pillar, engine.id));
}

export const poolPath: Path = chartPath('metallb', 'addresses');

export function readPools(pillar: Value): Sourced<AddressRange>[] {
  return (isInstalled(pillar, 'metallb') ? itemPaths(pillar, poolPath) : []).flatMap((path) => {
    const value = parsePool(textAt(pillar, path)?.value ?? '');
    return value ? { value, path } : [];
  });
}

export function readEngines(pillar: Value): EngineUse[] {
  const pods = textAt(pillar, podRangePath);
  return installedEngines(pillar).map(({ engine }) => ({
    engine,
    chosenAt: chartPath(engine.id),
    ranges: (pods?.value.split(',') ?? []).map((text) => ({
      kind: 'pod range',
      text: text.trim(),
      path: podRangePath,
    })),
  }));
}
