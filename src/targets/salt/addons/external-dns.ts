import type { Draft } from '../../../edit/draft';
import type { FormSetting, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { formatAddress, parseAddress } from '../../../net/address';
import { contains, formatCidr, parseCidr, type Subnet } from '../../../net/subnet';
import { settingAt, wholeCluster } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { onAddon } from '../keys/addon-keys';
import { pillarKeys } from '../keys/pillar-keys';
import { removeCredential, writeCredential } from '../secrets/secrets-class';
import { addonSections, rowsUnder, settingsUnder } from './addon-section';

/** The key under `externaldns` that holds each provider's options. */
const optionKeys = new Map([
  ['aws', 'aws_options'],
  ['designate', 'designate_os_options'],
  ['google', 'google_options'],
]);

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
    writeField(draft, wholeCluster, [etcdAddress], formatAddress(services.first + etcdOffset));
  }
}

function setProvider(draft: Draft, pillar: Value, old: string, name: string): void {
  const [oldKey, key] = [old, name].map((each) => optionKeys.get(each));
  if (oldKey) {
    unsetField(draft, wholeCluster, [onAddon(`externaldns:${oldKey}`)]);
    removeCredential(draft, secretParam(old));
  }
  writeField(draft, wholeCluster, [onAddon('externaldns:provider')], name);
  if (!key) return placeEtcd(draft, pillar);
  const options = onAddon(`externaldns:${key}`);
  const blanks = rowsUnder(options).flatMap(({ path, secret }) =>
    secret ? [] : [[String(path.at(-1)), ''] as const],
  );
  writeField(draft, wholeCluster, [options], new Map(blanks));
}

function providerSettings(pillar: Value, name: string): FormSetting[] {
  if (name === 'coredns') {
    const write: FormSetting['write'] = (draft, scope, address) => {
      const services = servicesOf(pillar);
      if (services && !contains(services, parseAddress(address as string)))
        throw new Refusal(`Type an address in the service range, ${formatCidr(services)}.`);
      writeField(draft, scope, [etcdAddress], address as string);
    };
    return [{ ...settingAt(pillarKeys, [etcdAddress]), write }];
  }
  return rowsUnder(onAddon(`externaldns:${optionKeys.get(name) ?? ''}`)).map(({ path, secret }) => {
    const key = { role: 'control', path } as const;
    return {
      ...settingAt(pillarKeys, [key]),
      input: { kind: 'text', secret },
      write: secret
        ? (draft, _, value) => writeCredential(draft, key, secretParam(name), value as string)
        : undefined,
    };
  });
}

export function externalDnsSections(pillar: Value): Section[] {
  const providerKey = onAddon('externaldns:provider');
  const provider = textOf(dig(pillar, ...providerKey.path)) ?? 'coredns';
  const choosing: Partial<FormSetting> = {
    fallback: 'coredns',
    write: (draft, _, name) => name !== provider && setProvider(draft, pillar, provider, name as string),
    reset(draft) {
      const inherited = textOf(readField(draft.project, wholeCluster, [providerKey]).inherited) ?? 'coredns';
      if (inherited !== provider) setProvider(draft, pillar, provider, inherited);
      resetField(draft, wholeCluster, [providerKey]);
    },
  };
  return addonSections(pillar, onAddon('externaldns'), {
    write(draft, scope, isOn) {
      writeField(draft, scope, [onAddon('externaldns:enabled')], isOn === true);
      if (isOn && provider === 'coredns') placeEtcd(draft, pillar);
    },
    settings: settingsUnder(onAddon('externaldns')).flatMap((setting) =>
      setting.id === 'externaldns-provider'
        ? [{ ...setting, ...choosing }, ...providerSettings(pillar, provider)]
        : { ...setting, keep: ['_param:kubernetes_cluster_domain', '_param:cluster_domain'] },
    ),
  });
}
