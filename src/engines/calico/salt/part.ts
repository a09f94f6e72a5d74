import { formatAddress } from '../../../net/address';
import { isTruthy } from '../../../yaml/python';
import { dig } from '../../../yaml/value';
import type { Installation, SaltPart } from '../../salt-part';
import { calico } from '../engine';
import { calicoCniFile, environmentLines } from './files';
import { calicoForm } from './form';
import { calicoFlatLayout, calicoKeys, calicoParameters } from './keys';
import { etcdPool, poolFilePaths, poolOptions, ranges } from './pool';
import podRangeNotApplied from './pod-range-not-applied';

function install({ pods, pillar, edit, setParameter }: Installation): void {
  setParameter('calico_private_network', formatAddress(pods.first));
  setParameter('calico_private_netmask', pods.prefix);
  const hasTls = isTruthy(dig(pillar, 'etcd', 'server', 'ssl', 'enabled'));
  for (const name of ['common', 'control'] as const) {
    const role = name === 'common' ? 'pool' : 'master';
    const etcd = ['parameters', 'kubernetes', role, 'network', 'calico', 'etcd'];
    edit(name, { set: [...etcd, 'ssl', 'enabled'], value: hasTls });
    if (dig(pillar, '_param', 'etcd_members') === undefined) edit(name, { remove: [...etcd, '~members'] });
  }
}

export default {
  engine: () => calico,
  keys: calicoKeys,
  parameters: calicoParameters,
  addons: {
    calico_policy: {
      runs: 'the policy controller',
      help: 'Runs Calico’s policy controller, on old revisions.',
    },
  },
  parameterNames: /^(kubernetes_)?calico(ctl)?_/,
  otherPaths: [etcdPool, ...poolFilePaths],
  mtuKey: ['mtu'],
  etcdMembersKey: ['etcd', 'members'],
  tunnel: (pillar) =>
    poolOptions(pillar).ipip === 'Never' ? undefined : { name: 'IP-in-IP', overhead: 20, mtu: 1440 },
  flat: calicoFlatLayout,
  ranges,
  install,
  form: calicoForm,
  cniFile: calicoCniFile,
  environmentFile: { path: '/etc/calico/network-environment', lines: environmentLines },
  rules: [podRangeNotApplied],
} satisfies SaltPart;
