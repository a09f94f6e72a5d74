import { itemsOf, splitPair } from '../../grammar/flag-values';
import { isZero, kubeletZeros } from '../../spec/kubelet-zeros';
import { entriesOf } from '../../yaml/plain';
import { isSecretKey } from '../../yaml/secret-keys';
import { isMapping, type Path, type Value } from '../../yaml/value';
import { canonicalName, flagRefusals, renderedFlag } from '../programs/flag-refusals';
import { fieldValue, flagFields } from '../programs/kubelet-flag-fields';
import { rowsAt, type TableName } from '../programs/tables';
import { controlTaint, type KubeletFlag } from '../salt/render/kubelet/flag';
import { kubeletFlags } from '../salt/render/kubelet/kubelet-flags';
import type { Carrier } from './carrier';

/** Flags that would break a kubeadm cluster or open it up, though today's programs still have them. */
const notOursToSet: readonly (readonly [RegExp, string])[] = [
  [
    /^(anonymous-auth|authentication-|authorization-mode|read-only-port|profiling|audit-|.*admission|.*encryption-provider)/,
    'The new model has its own, safe setting for this.',
  ],
  [
    /-(file|key|cert|certfile|keyfile|cafile|certificate|ca)$|kubeconfig|^cert-dir|^config/,
    'It names a file that the new nodes do not have.',
  ],
  [/^cloud-/, 'A cloud provider is now a chart of its own.'],
  [
    /^(cgroup-driver|container-runtime|image-service|pod-infra|runtime-cgroups)/,
    'It follows from the container runtime.',
  ],
  [
    /^(address|bind-address|advertise-address|secure-port|port|etcd-servers|hostname-override|node-ip|cluster-dns|cluster-cidr|service-cluster-ip-range|pod-manifest-path|allow-privileged|leader-elect$)/,
    'kubeadm works it out from the model.',
  ],
];

/** A flag's text less the feature gates that are gone, or undefined for a flag that is not carried over. */
function usable(
  carrier: Carrier,
  program: TableName,
  minor: number,
  flag: KubeletFlag & { path: Path },
): string | undefined {
  const [name, value] = [canonicalName(flag), flag.value ?? 'true'];
  const against = (text: string): string | undefined =>
    [...flagRefusals(program, [{ name, value: text }], minor)].find(
      ({ isAboutKey, topic }) => isAboutKey ?? topic === 'gate',
    )?.message;
  const parts = name === 'feature-gates' ? value.split(',') : [value];
  const ruledOut = isSecretKey([name])
    ? 'A kubeadm model holds no secret.'
    : notOursToSet.find(([names]) => names.test(name))?.[1];
  const reasons = parts.map((part) => against(part) ?? ruledOut);
  const kept = parts.filter((_, index) => !reasons[index]);
  if (kept.length === parts.length) carrier.use(flag.path);
  // A key that only has the formula write a flag has reasons of its own.
  else if (flag.path.at(-2) === 'daemon_opts')
    carrier.leave(
      flag.path,
      reasons.filter(Boolean).join(' ') + (kept.length > 0 ? ' Its other gates are carried over.' : ''),
    );
  return kept.length > 0 ? kept.join() : undefined;
}

function setLeaves(carrier: Carrier, path: Path, value: Value): void {
  if (!isMapping(value)) return carrier.set(path, value);
  for (const [key, item] of entriesOf(value)) setLeaves(carrier, [...path, key], item);
}

/** The flags that the pillar decides, as fields of KubeletConfiguration where today's kubelet has one. */
export function carryKubelet(carrier: Carrier, minor: number): void {
  const flags = kubeletFlags(carrier.resolved.parameters)?.flags ?? [];
  const taint = flags.find(({ value }) => value === controlTaint);
  if (carrier.node.role === 'control') {
    if (!taint) carrier.set('kubeadm:node:schedulable', true);
    carrier.use('kubernetes:master:unschedulable');
  }
  // The oldest formula has the key and writes no flag for it.
  for (const role of ['pool', 'master'])
    carrier.copy(`kubernetes:${role}:kubelet:fail_on_swap`, 'kubeadm:kubelet:failSwapOn');
  for (const flag of flags) {
    const { path } = flag;
    const name = canonicalName(flag);
    if (path && name === 'cluster-domain')
      carrier.set('kubeadm:cluster:networking:dnsDomain', flag.value, path);
    if (!path || flag.isDefault || flag === taint || name === 'cluster-domain') continue;
    const text = usable(carrier, 'kubelet', minor, { ...flag, path });
    if (text === undefined) continue;
    const field = flagFields.get(name)?.field ?? '';
    // In the file, such a zero would mean the default.
    const isField = rowsAt('kubeletFields', minor).has(field) && !(kubeletZeros.has(field) && isZero(text));
    if (name === 'register-with-taints') carrier.set('kubeadm:node:taints', itemsOf(text));
    else if (name === 'node-labels')
      for (const [key, value = ''] of itemsOf(text).map((label) => splitPair(label)))
        carrier.set(['kubeadm', 'node', 'labels', key], value);
    else if (isField) setLeaves(carrier, ['kubeadm', 'kubelet', ...field.split('.')], fieldValue(name, text));
    else carrier.set(['kubeadm', 'node', 'kubeletExtraArgs', name], text);
  }
}

const controlPlane = [
  ['apiserver', 'kube-apiserver', 'apiServer'],
  ['controller_manager', 'kube-controller-manager', 'controllerManager'],
  ['scheduler', 'kube-scheduler', 'scheduler'],
] as const;

export function carryControlPlaneFlags(carrier: Carrier, minor: number): void {
  for (const [section, program, part] of controlPlane) {
    const flags = ['kubernetes', 'master', section, 'daemon_opts'];
    for (const [name, value] of entriesOf(carrier.read(flags))) {
      const flag = { name, value: renderedFlag(value), path: [...flags, name] };
      carrier.set(
        ['kubeadm', 'cluster', part, 'extraArgs', canonicalName(flag)],
        usable(carrier, program, minor, flag),
      );
    }
  }
}
