import { formatCidr } from '../../../net/subnet';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import type { Installation, SaltPart } from '../../salt-part';
import { openContrail3, openContrail4 } from '../engine';
import { contrailCniFile, controlLacksCni } from './files';
import { contrailForm } from './form';
import { contrailFlatLayout, contrailKeys, contrailParameters } from './keys';
import versionRule from './opencontrail-version';

const adminPassword = 'opencontrail_admin_password';

function install({
  engine,
  pods,
  pillar,
  draft,
  edit,
  setParameter,
  addSecret,
  freeAddress,
}: Installation): void {
  const nameserver = dig(pillar, 'linux', 'network', 'resolv', 'dns', 0);
  setParameter('opencontrail_private_ip_range', formatCidr(pods));
  if (nameserver) setParameter('opencontrail_compute_dns', nameserver);
  if (engine === openContrail4) {
    addSecret(adminPassword);
    return;
  }
  const controller = freeAddress('the OpenContrail controller');
  setParameter('opencontrail_control_address', controller);
  if (dig(pillar, '_param', 'kubernetes_addon_namespace') === undefined) {
    const addon = ['parameters', 'kubernetes', 'common', 'addons', 'contrail_network_controller'];
    edit('control', { remove: [...addon, 'namespace'] });
  }
  draft.note(`The controller is not part of the model. Replace ${controller} with the address of its API.`);
}

export default {
  engine: (settings) =>
    parseFloat(textOf(dig(settings, 'version')) ?? '3') >= 4 ? openContrail4 : openContrail3,
  keys: contrailKeys,
  parameters: contrailParameters,
  addons: {
    contrail_network_controller: {
      runs: 'the network controller',
      help: 'Creates OpenContrail 3 networks for pods and services.',
    },
    contrail: { help: 'OpenContrail’s own services, as pods.' },
    opencontrail: { help: 'The images of OpenContrail 4’s services.' },
  },
  parameterNames: /^(kubernetes_)?(open)?contrail_/,
  secrets: [adminPassword],
  otherPaths: [['opencontrail']],
  deviceAgent: {
    name: 'vRouter',
    startCommand: '/usr/lib/contrail/if-vhost0',
    path: ['opencontrail', 'compute'],
    parameterPrefix: 'opencontrail_compute_',
  },
  flat: contrailFlatLayout,
  ranges: (home, engine) => [
    { kind: 'pod range', path: [...home, engine === openContrail4 ? 'pod_subnets' : 'private_ip_range'] },
    { kind: 'public range', path: [...home, 'public_ip_range'] },
  ],
  install,
  form: contrailForm,
  cniFile: contrailCniFile,
  controlLacksCni,
  rules: [versionRule],
} satisfies SaltPart;
