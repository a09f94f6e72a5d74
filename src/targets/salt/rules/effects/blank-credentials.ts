import type { CheckedNode } from '../../../../findings/checked-node';
import type { Rule } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { keyAt } from '../../../../spec/describe-key';
import type { Path } from '../../../../yaml/value';

const externalDns = ['kubernetes', 'common', 'addons', 'externaldns'];
const cloud = ['kubernetes', 'common', 'cloudprovider'];

/** An add-on, a provider that it may have, and the mapping that it then signs in with. */
const logins: readonly (readonly [label: string, addOn: Path, provider: string, options: string])[] = [
  ['ExternalDNS', externalDns, 'aws', 'aws_options'],
  ['ExternalDNS', externalDns, 'designate', 'designate_os_options'],
  ['ExternalDNS', externalDns, 'google', 'google_options'],
  ['The cloud provider', cloud, 'openstack', 'params'],
];

/** An absent key is another matter: where the formula needs it, Salt fails. */
function blankKeys(node: CheckedNode, at: Path): string[] {
  return Object.entries(keyAt(node.target.keys, at)?.children ?? {}).flatMap(([name, { required }]) => {
    const value = node.value([...at, name]);
    const isBlank = value === null || (typeof value === 'string' && value.trim() === '');
    // Without a subnet, only load balancers are missing.
    return required && isBlank && name !== 'subnet_id' ? name : [];
  });
}

export default {
  id: 'blank-credentials',
  severity: 'warning',
  explanation:
    'ExternalDNS and the OpenStack cloud provider are deployed with whatever credentials they are given, even empty ones.',
  example:
    "parameters:\n  kubernetes:\n    common:\n      addons:\n        externaldns:\n          enabled: true\n          provider: aws\n          aws_options:\n            AWS_ACCESS_KEY_ID: ''\n            AWS_SECRET_ACCESS_KEY: ''",

  *checkSettings(node) {
    if (node.spec.role !== 'control') return;
    for (const [label, addOn, provider, options] of logins) {
      if (!node.isOn([...addOn, 'enabled']) || node.text([...addOn, 'provider']) !== provider) continue;
      const blank = blankKeys(node, [...addOn, options]);
      const [path, ...others] = blank.map((name) => [...addOn, options, name]);
      if (!path) continue;
      yield {
        message: `${label} is on, but ${listed(blank, 'and', 8)} ${others.length > 0 ? 'are' : 'is'} empty, so it cannot sign in to ${provider}.`,
        path,
        related: [...others, [...addOn, 'provider'], [...addOn, 'enabled']],
      };
    }
  },
} satisfies Rule;
