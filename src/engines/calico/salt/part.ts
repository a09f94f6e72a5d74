import { formatAddress } from '../../../net/address';
import { isTruthy } from '../../../yaml/python';
import { dig } from '../../../yaml/value';
import type { Installation, SaltPart } from '../../salt-part';
import { calico } from '../engine';
import { cniFile, environmentFile } from './files';
import { form } from './form';
import { flat, keys, parameters } from './keys';
import { etcdPool, poolFilePaths, ranges } from './pool';
import podRangeNotApplied from './pod-range-not-applied';

function install({ pods, pillar, edit, setParameter }: Installation): void {
  setParameter('calico_private_network', formatAddress(pods.first));
  setParameter('calico_private_netmask', pods.prefix);
  const hasTls = isTruthy(dig(pillar, 'etcd', 'server', 'ssl', 'enabled') ?? false);
  for (const name of ['common', 'control'] as const) {
    const role = name === 'common' ? 'pool' : 'master';
    const etcd = ['parameters', 'kubernetes', role, 'network', 'calico', 'etcd'];
    edit(name, { set: [...etcd, 'ssl', 'enabled'], value: hasTls });
    if (dig(pillar, '_param', 'etcd_members') === undefined) edit(name, { remove: [...etcd, '~members'] });
  }
}

export default {
  engine: () => calico,
  keys,
  parameters,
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
  flat,
  ranges,
  install,
  form,
  cniFile,
  environmentFile,
  rules: [podRangeNotApplied],
} satisfies SaltPart;
