import type { Draft } from '../../../edit/draft';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { originOf, placeOf } from '../../../edit/sources';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import type { Engine } from '../../../spec/engine';
import { wholeCluster } from '../../../spec/setting';
import { parseYaml } from '../../../yaml/parse';
import { entriesOf, textOf } from '../../../yaml/plain';
import { isTruthy } from '../../../yaml/python';
import { dig, type Path, type Value } from '../../../yaml/value';
import type { RangeKey, SaltEngineUse } from '../../salt-part';
import commonClass from './classes/common.yml?raw';

const poolFile: Path = ['linux', 'system', 'file', '/etc/calico/ip-pool.yml'];
const networkParameter: Path = ['_param', 'calico_private_network'];
const prefixParameter: Path = ['_param', 'calico_private_netmask'];

export const etcdSetup: Path = ['etcd', 'server', 'setup'];
export const etcdPool: Path = [...etcdSetup, 'calico'];

export const poolFilePaths: readonly Path[] = [
  poolFile,
  ['linux', 'system', 'file', '/etc/systemd/system/calico-node.service.d/ip-pool.conf'],
];

interface PoolOptions {
  readonly nat: boolean;
  readonly ipip: string;
}

export function parameterRange(pillar: Value | undefined): string | undefined {
  const [address, prefix] = [networkParameter, prefixParameter].map((path) => textOf(dig(pillar, ...path)));
  return address && prefix && `${address}/${prefix}`;
}

/** The formula has no key for the pod range, so it is wherever models keep it. */
export function ranges(_home: Path, _engine: Engine, pillar: Value | undefined): RangeKey[] {
  const kind = 'pod range';
  return [
    { kind, path: networkParameter, prefixAt: prefixParameter, text: parameterRange(pillar) },
    { kind, path: ['kubernetes', 'master', 'network', 'private_ip_range'] },
    ...entriesOf(dig(pillar, ...etcdSetup)).map(([name, entry]): RangeKey => ({
      kind,
      path: [...etcdSetup, name, 'value'],
      text: /"cidr": *"([^"]+)"/.exec(textOf(dig(entry, 'value')) ?? '')?.[1],
    })),
  ];
}

export function isCalico2(pillar: Value, { under, isOldLayout }: SaltEngineUse): boolean {
  const image = textOf(dig(pillar, 'kubernetes', 'pool', 'network', ...under, 'image'));
  const major = /:v?(\d+)\.\d+[^:/]*$/.exec(image ?? '')?.[1];
  return major ? Number(major) < 3 : isOldLayout;
}

/**
 * How the pod range reaches Calico: as an IPPool that calico-node applies, as the etcd key that only
 * Calico 2 reads, or not at all.
 */
export function poolCarrier(pillar: Value, use: SaltEngineUse): 'file' | 'etcd' | undefined {
  if (dig(pillar, ...poolFile)) return 'file';
  return isCalico2(pillar, use) && dig(pillar, ...etcdPool) ? 'etcd' : undefined;
}

function poolInJson(json: string | undefined): Record<string, unknown> | undefined {
  try {
    const pool: unknown = JSON.parse(json ?? '');
    return pool && typeof pool === 'object' ? { ...pool } : undefined;
  } catch {
    return undefined;
  }
}

export function poolOptions(parameters: Value): PoolOptions {
  if (dig(parameters, ...poolFile)) {
    return {
      nat: isTruthy(dig(parameters, '_param', 'calico_nat_outgoing')),
      ipip: textOf(dig(parameters, '_param', 'calico_ipip_mode')) ?? 'Never',
    };
  }
  const pool = poolInJson(textOf(dig(parameters, ...etcdPool, 'value'))) ?? { masquerade: true };
  const mode = pool.ipip_mode === 'cross-subnet' ? 'CrossSubnet' : 'Always';
  return { nat: pool.masquerade === true, ipip: pool.ipip ? mode : 'Never' };
}

/** Rewrites the JSON under Calico 2's etcd key, and keeps the references in it. */
export function changeEtcdPool(draft: Draft, node: ResolvedNode, { nat, ipip }: Partial<PoolOptions>): void {
  const path = [...etcdPool, 'value'];
  const origin = originOf(draft.project, node, path);
  const pool = poolInJson(textOf(origin?.raw));
  if (!pool)
    throw new Refusal('Calico’s pool is not plain JSON here. Change it in the file.', placeOf(origin));
  if (nat !== undefined) pool.masquerade = nat;
  if (ipip !== undefined) {
    pool.ipip = ipip === 'Never' ? undefined : 'tunl0';
    pool.ipip_mode = { Always: 'always', CrossSubnet: 'cross-subnet' }[ipip];
  }
  writeField(draft, wholeCluster, [{ role: 'control', path }], JSON.stringify(pool), { follow: false });
}

/** Has calico-node apply the pod range, in place of the etcd key that Calico 3 ignores. */
export function applyPoolByFile(draft: Draft, pillar: Value, { under }: SaltEngineUse): void {
  const { nat, ipip } = poolOptions(pillar);
  const template = dig(parseYaml(commonClass).value, 'parameters');
  const write = (path: Path, value: Value): void =>
    writeField(draft, wholeCluster, [{ role: 'kubernetes', path }], value);
  write(['_param', 'calico_nat_outgoing'], nat);
  write(['_param', 'calico_ipip_mode'], ipip);
  write(['kubernetes', 'pool', 'network', ...under, 'no_default_pools'], true);
  for (const path of poolFilePaths) write(path, dig(template, ...path) ?? null);
  unsetField(draft, wholeCluster, [{ role: 'control', path: etcdPool }]);
}
