import { parseRange, schemeOf } from '../../../grammar/hosts';
import { bitsOf, familyOf } from '../../../net/address';
import { type Cidr, formatCidr, sizeOf } from '../../../net/subnet';
import { pythonStr } from '../../../yaml/python';
import { dig, isList, type Value } from '../../../yaml/value';
import { type Agreement, fieldName, needs, refusalsOf } from '../../programs/agreements';
import { renderedFlag } from '../../programs/flag-refusals';
import type { UpstreamRefusal } from '../../programs/refusal';
import type { DecodedSettings } from '../../programs/settings';
import { clusterFacts } from './cluster-facts';

/** A check of each range in a field, which may hold one of each family. */
function eachRange(
  field: string,
  problem: (range: Cidr, it: DecodedSettings) => string | false,
  ...others: string[]
): Agreement {
  return [
    [field, ...others],
    (it) =>
      it
        .text(field)
        .split(',')
        .flatMap((text) => parseRange(text) ?? [])
        .flatMap((range) => {
          const ending = problem(range, it);
          return ending ? `${fieldName(field)} ${formatCidr(range)} ${ending}` : [];
        })[0],
  ];
}

/** The last value that the controller manager is given for a flag. */
function managerFlag(it: DecodedSettings, name: string): string {
  const value = it.entries('controllerManager.extraArgs').get(name);
  return renderedFlag((isList(value) ? value.at(-1) : value) ?? '');
}

function nodeRangeProblem(range: Cidr, it: DecodedSettings): string | false {
  if (managerFlag(it, 'allocate-node-cidrs') === 'false') return false;
  const family = familyOf(range.first);
  const flag = `node-cidr-mask-size-ipv${family}`;
  const prefix = Number(managerFlag(it, flag) || (family === 4 ? 24 : 64));
  const advice = `Change it, or the controller manager’s ${flag}.`;
  if (range.prefix > prefix) return `is smaller than the /${prefix} that each node gets. ${advice}`;
  return (
    prefix - range.prefix > 16 && `holds more than 65,536 of the /${prefix} that each node gets. ${advice}`
  );
}

const [pods, services] = ['networking.podSubnet', 'networking.serviceSubnet'] as const;

const ranges: readonly Agreement[] = [
  eachRange(services, (range) => sizeOf(range) < 10 && 'is too small: kubeadm needs 10 addresses.'),
  eachRange(services, (range) => {
    const least = bitsOf[familyOf(range.first)] - 20;
    return range.prefix < least && `is too large: kubeadm takes at most a /${least}.`;
  }),
  eachRange(pods, (range, it) =>
    sizeOf(range) < 14 ? 'is too small: kubeadm needs 14 addresses.' : nodeRangeProblem(range, it),
  ),
];

const external = (name: string): string => `etcd.external.${name}`;

const etcd: readonly Agreement[] = [
  [
    ['etcd.external', 'etcd.local'],
    (it) =>
      it.value('etcd.external') !== undefined &&
      it.value('etcd.local') !== undefined &&
      'etcd:external cannot be set beside etcd:local.',
  ],
  [
    ['etcd.external'],
    (it) =>
      it.value('etcd.external') !== undefined &&
      !it.has(external('endpoints')) &&
      'etcd:external needs endpoints.',
  ],
  needs(external('certFile'), external('keyFile')),
  needs(external('keyFile'), external('certFile')),
  needs(external('certFile'), external('caFile')),
  [
    [external('endpoints'), external('caFile')],
    (it) =>
      it.has(external('caFile')) &&
      it.items(external('endpoints')).some((url) => schemeOf(pythonStr(url)) !== 'https') &&
      'With a caFile, each of etcd:external:endpoints must start with https://.',
  ],
];

/** Our tables lack kubeadm 1.37. Its changelog tells of this. */
const ecdsaGate: Agreement = [
  ['featureGates.PublicKeysECDSA'],
  (it) =>
    it.minor >= 37 &&
    it.has('featureGates.PublicKeysECDSA') &&
    'The feature gate PublicKeysECDSA was removed in 1.37. Set encryptionAlgorithm.',
];

/** What kubeadm 1.`minor` would refuse in a ClusterConfiguration, and the control plane in its flags. */
export function clusterRefusals(value: Value | undefined, minor: number): UpstreamRefusal[] {
  const refusals = refusalsOf(clusterFacts, [...ranges, ...etcd, ecdsaGate], value, minor);
  // Another etcd than kubeadm's own has other flags.
  const isOtherEtcd = Boolean(dig(value, 'etcd', 'local', 'imageTag'));
  return refusals.filter(({ topic, path }) => !(isOtherEtcd && topic === 'flag' && path[0] === 'etcd'));
}
