import type { Draft } from '../../../edit/draft';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { originOf, placeOf } from '../../../edit/sources';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { tagVersion } from '../../../spec/image-tag';
import { engineTemplate } from '../../../targets/salt/engine/engine-classes';
import { clusterSample } from '../../../targets/salt/engine/kubelet-samples';
import type { EngineInUse } from '../../../targets/salt/engines-in-use';
import { parseYaml } from '../../../yaml/parse';
import { textOf } from '../../../yaml/plain';
import { isTruthy } from '../../../yaml/python';
import { dig, type Path, type Value } from '../../../yaml/value';

const cluster = { kind: 'cluster' } as const;
const poolFile: Path = ['linux', 'system', 'file', '/etc/calico/ip-pool.yml'];
const etcdPool: Path = ['etcd', 'server', 'setup', 'calico'];

export const poolFilePaths: readonly Path[] = [
  poolFile,
  ['linux', 'system', 'file', '/etc/systemd/system/calico-node.service.d/ip-pool.conf'],
];

export const ipipModes = ['Never', 'CrossSubnet', 'Always'] as const;

export interface PoolOptions {
  readonly nat: boolean;
  readonly ipip: string;
}

/**
 * How the pod range reaches Calico: as an IPPool that calico-node applies, as the etcd key that only
 * Calico 2 reads, or not at all.
 */
export function poolCarrier(
  node: ResolvedNode,
  { under, isOldLayout }: EngineInUse,
): 'file' | 'etcd' | undefined {
  if (dig(node.parameters, ...poolFile)) return 'file';
  const version = tagVersion(dig(node.parameters, 'kubernetes', 'pool', 'network', ...under, 'image'));
  const isCalico2 = version ? version.major < 3 : isOldLayout;
  return isCalico2 && dig(node.parameters, ...etcdPool) ? 'etcd' : undefined;
}

function parsePool(json: string | undefined): Record<string, unknown> | undefined {
  try {
    const pool: unknown = JSON.parse(json ?? '');
    return pool && typeof pool === 'object' ? { ...pool } : undefined;
  } catch {
    return undefined;
  }
}

export function poolOptions({ parameters }: ResolvedNode): PoolOptions {
  if (dig(parameters, ...poolFile)) {
    return {
      nat: isTruthy(dig(parameters, '_param', 'calico_nat_outgoing') ?? false),
      ipip: textOf(dig(parameters, '_param', 'calico_ipip_mode')) ?? 'Never',
    };
  }
  const pool = parsePool(textOf(dig(parameters, ...etcdPool, 'value'))) ?? { masquerade: true };
  const mode = pool.ipip_mode === 'cross-subnet' ? 'CrossSubnet' : 'Always';
  return { nat: pool.masquerade === true, ipip: pool.ipip ? mode : 'Never' };
}

/** Rewrites the JSON under Calico 2's etcd key, and keeps the references in it. */
export function changeEtcdPool(draft: Draft, { nat, ipip }: Partial<PoolOptions>): void {
  const node = clusterSample(draft.project);
  const path = [...etcdPool, 'value'];
  const origin = node && originOf(draft.project, node, path);
  const pool = parsePool(textOf(origin?.raw));
  if (!pool)
    throw new Refusal('Calico’s pool is not plain JSON here. Change it in the file.', placeOf(origin));
  if (nat !== undefined) pool.masquerade = nat;
  if (ipip !== undefined) {
    pool.ipip = ipip === 'Never' ? undefined : 'tunl0';
    pool.ipip_mode = { Always: 'always', CrossSubnet: 'cross-subnet' }[ipip];
  }
  writeField(draft, cluster, [{ role: 'control', path }], JSON.stringify(pool), { follow: false });
}

/** Has calico-node apply the pod range, in place of the etcd key that Calico 3 ignores. */
export function applyPoolByFile(draft: Draft, { under }: EngineInUse): void {
  const node = clusterSample(draft.project);
  if (!node) return;
  const { nat, ipip } = poolOptions(node);
  const template = dig(parseYaml(engineTemplate('calico', 'common')).value, 'parameters');
  const write = (path: Path, value: Value): void =>
    writeField(draft, cluster, [{ role: 'kubernetes', path }], value);
  write(['_param', 'calico_nat_outgoing'], nat);
  write(['_param', 'calico_ipip_mode'], ipip);
  write(['kubernetes', 'pool', 'network', ...under, 'no_default_pools'], true);
  for (const path of poolFilePaths) write(path, dig(template, ...path) ?? null);
  unsetField(draft, cluster, [{ role: 'control', path: etcdPool }]);
}
