import type { Draft } from '../../../edit/draft';
import type { FormSetting, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { formatAddress, parseAddress } from '../../../net/address';
import { contains, formatCidr, parseCidr, type Subnet } from '../../../net/subnet';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { imageSetting, onAddon } from '../engine/engine-targets';
import { removeCredential, writeCredential } from '../secrets/write-credential';
import { addonSection } from './addon-section';

interface Provider {
  readonly label: string;
  /** The key under `externaldns` that holds its options, which the formula cannot do without. */
  readonly optionsKey?: string;
  readonly options?: readonly (readonly [key: string, label: string, help: string, secret?: true])[];
}

const providers: Readonly<Record<string, Provider>> = {
  coredns: { label: 'CoreDNS, in this cluster' },
  aws: {
    label: 'AWS Route 53',
    optionsKey: 'aws_options',
    options: [
      ['AWS_ACCESS_KEY_ID', 'Access key id', 'Of an AWS user who may change the zone.'],
      ['AWS_SECRET_ACCESS_KEY', 'Secret access key', 'That user’s secret key.', true],
    ],
  },
  designate: {
    label: 'OpenStack Designate',
    optionsKey: 'designate_os_options',
    options: [
      ['OS_AUTH_URL', 'Designate auth URL', 'Keystone’s address, such as https://keystone.example.org:5000.'],
      ['OS_USERNAME', 'Designate user', 'An OpenStack user who may change the zone.'],
      ['OS_PASSWORD', 'Designate password', 'That user’s password.', true],
      ['OS_USER_DOMAIN_NAME', 'User domain', 'The Keystone domain of the user, usually default.'],
      ['OS_PROJECT_NAME', 'Designate project', 'The project that owns the zone.'],
      ['OS_PROJECT_DOMAIN_NAME', 'Project domain', 'The Keystone domain of the project, usually default.'],
      ['OS_REGION_NAME', 'Designate region', 'The region of Designate, such as RegionOne.'],
    ],
  },
  google: {
    label: 'Google Cloud DNS',
    optionsKey: 'google_options',
    options: [
      ['project', 'Google project', 'The id of the project that owns the zone.'],
      ['key', 'Service account key', 'The key’s JSON file, on one line.', true],
    ],
  },
};

const cluster = { kind: 'cluster' } as const;
const etcdAddress = onAddon('coredns:etcd:client_address');
/** Where the formula's own default lies in the default service range. */
const etcdOffset = 15n;

const secretParam = (provider: string): string => `kubernetes_externaldns_${provider}_secret`;

const servicesOf = (pillar: Value): Subnet | undefined =>
  parseCidr(textOf(dig(pillar, 'kubernetes', 'master', 'service_addresses')));

/** The etcd behind CoreDNS is a service, so its address must lie in the service range. */
function placeEtcd(draft: Draft, pillar: Value): void {
  const services = servicesOf(pillar);
  const address = parseAddress(textOf(dig(pillar, ...etcdAddress.path)));
  if (services && address !== undefined && !contains(services, address)) {
    writeField(draft, cluster, [etcdAddress], formatAddress(services.first + etcdOffset));
  }
}

function setProvider(draft: Draft, pillar: Value, old: string, name: string): void {
  const oldKey = providers[old]?.optionsKey;
  if (oldKey) {
    unsetField(draft, cluster, [onAddon(`externaldns:${oldKey}`)]);
    removeCredential(draft, secretParam(old));
  }
  writeField(draft, cluster, [onAddon('externaldns:provider')], name);
  const { optionsKey, options = [] } = providers[name] ?? {};
  if (!optionsKey) return placeEtcd(draft, pillar);
  const blanks = new Map(options.flatMap(([key, , , secret]) => (secret ? [] : [[key, '']])));
  writeField(draft, cluster, [onAddon(`externaldns:${optionsKey}`)], blanks);
}

function providerSettings(pillar: Value, name: string): FormSetting[] {
  const { optionsKey, options = [] } = providers[name] ?? {};
  if (name === 'coredns') {
    const help = 'The service address of the etcd that holds the records.';
    const input = { kind: 'text', format: 'address' } as const;
    const write: FormSetting['write'] = (draft, scope, address) => {
      const services = servicesOf(pillar);
      if (services && !contains(services, parseAddress(String(address))))
        throw new Refusal(`Type an address in the service range, ${formatCidr(services)}.`);
      writeField(draft, scope, [etcdAddress], String(address));
    };
    return [{ id: 'externaldns-etcd', label: 'etcd address', help, keys: [etcdAddress], input, write }];
  }
  return options.map(([key, label, help, secret]): FormSetting => {
    const option = onAddon(`externaldns:${optionsKey}:${key}`);
    return {
      id: `externaldns-${key}`,
      label,
      help,
      keys: [option],
      input: { kind: 'text', secret },
      write:
        secret && ((draft, _, value) => writeCredential(draft, option, secretParam(name), String(value))),
    };
  });
}

export function externalDnsSection(pillar: Value): Section {
  const enabled = onAddon('externaldns:enabled');
  const providerKey = onAddon('externaldns:provider');
  const provider = textOf(dig(pillar, ...providerKey.path)) ?? 'coredns';
  const choices = Object.entries(providers).map(([value, { label }]) => ({ value, label }));
  return addonSection(pillar, {
    id: 'externaldns',
    title: 'ExternalDNS',
    help: 'Publishes the names of services and ingresses in a DNS zone.',
    enabled,
    write: (draft, scope, isOn) => {
      writeField(draft, scope, [enabled], isOn === true);
      if (isOn && provider === 'coredns') placeEtcd(draft, pillar);
    },
    settings: [
      {
        id: 'externaldns-domain',
        label: 'Zone',
        keys: [onAddon('externaldns:domain')],
        keep: ['_param:kubernetes_cluster_domain', '_param:cluster_domain'],
        input: { kind: 'text', format: 'domain' },
      },
      {
        id: 'externaldns-provider',
        label: 'DNS provider',
        help: 'The service that holds the zone.',
        keys: [providerKey],
        input: { kind: 'choice', choices },
        fallback: 'coredns',
        write: (draft, _, name) => name !== provider && setProvider(draft, pillar, provider, String(name)),
        reset(draft) {
          const inherited = textOf(readField(draft.project, cluster, [providerKey]).inherited) ?? 'coredns';
          if (inherited !== provider) setProvider(draft, pillar, provider, inherited);
          resetField(draft, cluster, [providerKey]);
        },
      },
      ...providerSettings(pillar, provider),
      imageSetting('externaldns-image', 'ExternalDNS image', onAddon('externaldns:image')),
    ],
  });
}
