import type { Project } from '../project/project';
import type { Role } from '../spec/cluster-node';
import type { FormulaRevision } from '../spec/preview';
import { enginesIn } from '../targets/salt/engines-in-use';
import { detectFormula, detectKubernetesVersion } from '../targets/salt/render/detect';
import { entriesOf, textOf } from '../yaml/plain';
import { isTruthy } from '../yaml/python';
import { dig, isList } from '../yaml/value';
import { addressMap, type MappedRange } from './topology/address-map';
import { networkLanes, type NetworkLanes } from './topology/network-lanes';

export interface Summary {
  readonly name?: string;
  readonly domain?: string;
  readonly kubernetesVersion?: string;
  /** Undefined where no node runs Kubernetes. */
  readonly formula?: FormulaRevision;
  readonly control: number;
  readonly compute: number;
  readonly etcdMembers: number;
  readonly groups: number;
  readonly isSelfRegistering: boolean;
  readonly engines: readonly string[];
  readonly runtime: 'Docker' | 'containerd';
  /** The formula's keys for those that are on. */
  readonly addons: readonly string[];
}

export interface Overview {
  readonly summary: Summary;
  readonly network: NetworkLanes;
  readonly ranges: readonly MappedRange[];
}

/** All that the Overview screen shows. It stays small however many nodes there are. */
export function overviewOf(project: Project): Overview {
  return { summary: summaryOf(project), network: networkLanes(project), ranges: addressMap(project) };
}

function summaryOf(project: Project): Summary {
  const sample = project.sampleNode({ kind: 'cluster' });
  const pillar = sample ? project.resolve(sample.name).parameters : null;
  const common = dig(pillar, 'kubernetes', 'common');
  const members = dig(pillar, 'etcd', 'server', 'members');
  const count = (role: Role): number =>
    project.nodes.filter((node) => node.role === role && node.source !== 'example').length;
  return {
    name: project.cluster,
    domain: textOf(dig(pillar, '_param', 'cluster_domain')),
    kubernetesVersion: detectKubernetesVersion(pillar),
    formula: common === undefined ? undefined : detectFormula(pillar),
    control: count('control'),
    compute: count('compute'),
    etcdMembers: isList(members) ? members.length : 0,
    groups: project.groups.length,
    isSelfRegistering: project.nodes.some(({ role, source }) => role === 'compute' && source === 'example'),
    engines: enginesIn(pillar).map(({ engine }) => engine.label),
    runtime: isTruthy(dig(common, 'containerd', 'enabled')) ? 'containerd' : 'Docker',
    addons: entriesOf(dig(common, 'addons')).flatMap(([key, addon]) =>
      isTruthy(dig(addon, 'enabled')) ? key : [],
    ),
  };
}
