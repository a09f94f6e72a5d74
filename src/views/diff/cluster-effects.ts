import type { Project } from '../../project/project';
import { versionStepProblem } from '../../spec/kubernetes-version';
import { targetOf } from '../../targets/all-targets';
import type { EffectRow } from '../../targets/effects';

/** A member that has another address is another member to its peers. */
function etcdMembers(project: Project): string[] {
  return project.nodes.flatMap((node) => {
    const { etcd } = project.specOf(node);
    return etcd && !etcd.isProxy && node.source !== 'example' ? `${node.hostname} ${etcd.host?.value}` : [];
  });
}

function quorumEffects(before: Project, after: Project): EffectRow[] {
  const [had, has] = [etcdMembers(before), etcdMembers(after)];
  const staying = had.filter((member) => has.includes(member)).length;
  if (had.length > 0 && staying <= had.length / 2) {
    const text = `etcd loses its quorum: of its ${had.length} members it needs ${Math.floor(had.length / 2) + 1}, and keeps ${staying}. Change one member at a time.`;
    return [{ text, level: 'refused' }];
  }
  return had.length >= 3 && has.length < 3
    ? [{ text: 'etcd no longer survives the loss of a member.', level: 'caution' }]
    : [];
}

function versionEffects(before: Project, after: Project): EffectRow[] {
  const [from, to] = [before, after].map((project) => {
    const node = project.sampleNode('control');
    return node && project.specOf(node).kubernetesVersion?.value;
  });
  if (from === undefined || to === undefined || from === to) return [];
  const problem = versionStepProblem(from, to);
  const text = `Kubernetes goes from ${from} to ${to}.`;
  return [problem ? { text: `${text} ${problem}`, level: 'refused' } : { text, level: 'caution' }];
}

function faultsOf(project: Project): string {
  const nodes = project.nodes.filter(({ role }) => role === 'control');
  const messages = nodes.flatMap(({ name }) => project.resolve(name).faults.map(({ message }) => message));
  return [...new Set(messages)].sort().join('\n');
}

/** What follows for a cluster as a whole, and shows in no one file. */
export function clusterEffects(before: Project, after: Project): EffectRow[] {
  const [old, now] = [targetOf(before), targetOf(after)];
  if (old !== now) {
    const text = `A cluster cannot go from ${old.label} to ${now.label} in place. This is a new cluster.`;
    return [{ text, level: 'refused' }];
  }
  // The values of a model that breaks or is mended say nothing of the running cluster.
  if (faultsOf(before) !== faultsOf(after)) return [];
  return [
    ...(now.effects.ofCluster?.(before, after) ?? []),
    ...quorumEffects(before, after),
    ...versionEffects(before, after),
  ];
}
