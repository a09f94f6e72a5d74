import { Refusal } from '../edit/outcome';
import { engines } from '../engines/all-engines';
import type { Project } from '../project/project';
import type { Files } from '../reclass/files';
import { runsKubelet } from '../spec/cluster-node';
import { completeOptions } from './cluster-options';
import { createCluster } from './create-cluster';
import { Carrier } from './migration/carrier';
import { carryCluster, carryNodeAddress } from './migration/carry-cluster';
import { carryControlPlaneFlags, carryKubelet } from './migration/carry-flags';
import { carryHost, entriesOfOwnName } from './migration/carry-host';
import { carryRuntime } from './migration/carry-runtime';
import { layOut } from './migration/lay-out';
import { type LeftBehind, leftBehind } from './migration/left-behind';

export interface Moved {
  readonly files: Files;
  readonly leftBehind: readonly LeftBehind[];
}

/** A pillar that lacks a whole class would lose settings that no report could name. */
function requireWhole({ node, resolved }: Carrier): void {
  const fault = resolved.faults.find(({ kind }) => kind !== 'missing-reference' && kind !== 'merge-conflict');
  if (fault) throw new Refusal(`${node.hostname} does not resolve. ${fault.message}`, fault);
}

/** A kubeadm model of the machines that run a Salt cluster's kubelets. Throws a Refusal. */
export function* moveToKubeadm(project: Project): Generator<{ done: number; total: number }, Moved> {
  if (project.target.id !== 'salt') throw new Refusal(`This is a ${project.target.label} model already.`);
  const nodes = project.nodes.filter((node) => runsKubelet(node) && node.source !== 'example');
  const first = nodes.find(({ role }) => role === 'control');
  if (!first || project.cluster === undefined)
    throw new Refusal('There is no Kubernetes control node to start from.');
  const carriers = nodes.map((node) => new Carrier(project, node));
  carriers.forEach(requireWhole);

  const whole = new Carrier(project, first);
  const kept = engines.find(
    ({ id, targets }) =>
      targets.includes('kubeadm') && whole.spec.engines.some(({ engine }) => engine.id === id),
  );
  const options = completeOptions({
    target: 'kubeadm',
    name: project.cluster,
    domain: whole.spec.domain?.value,
    engine: kept?.id,
    layout: 'single-nic',
    control: 1,
    compute: 1,
  });
  const minor = Number(options.kubernetesVersion.split('.')[1]);
  const ownEntries = entriesOfOwnName(carriers);
  const members = new Map<string, string>();
  for (const [done, carrier] of carriers.entries()) {
    yield { done, total: carriers.length };
    carryHost(carrier, ownEntries);
    const address = carryNodeAddress(carrier);
    if (address && carrier.node.role === 'control') members.set(carrier.node.hostname, address);
    // A kubelet's own log limits beat Docker's.
    carryRuntime(carrier);
    carryKubelet(carrier, minor);
  }
  whole.use('_param:cluster_name', whole.spec.domain?.path);
  carryCluster(whole, members);
  carryControlPlaneFlags(whole, minor);

  const files = layOut(createCluster(options), project.cluster, carriers, [...whole.carried.values()]);
  return { files, leftBehind: leftBehind(project, [...carriers, whole]) };
}
