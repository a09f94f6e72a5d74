import type { Draft } from '../../../edit/draft';
import type { FormSetting } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { samePlace } from '../../../edit/networks/add-network';
import { requireRange, serviceRangeOf } from '../../../edit/networks/require-range';
import { Refusal } from '../../../edit/outcome';
import { formatAddress, parseAddress } from '../../../net/address';
import { smallestServiceRange } from '../../../net/range-problem';
import { contains, formatCidr, hostRange, parseCidr } from '../../../net/subnet';
import type { Project } from '../../../project/project';
import { typedText } from '../../../spec/input';
import { controlNodes, roleKey, type RoleKey, settingAt, wholeCluster } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { pillarOf } from '../../linux/network/host-interface';
import { moveMentions } from '../../linux/network/move-mentions';
import { onAddon } from '../keys/addon-keys';
import { pillarKeys } from '../keys/pillar-keys';

const rangeKeys = [roleKey('control', 'kubernetes:master:service_addresses')];
const apiKeys = [roleKey('control', 'kubernetes:master:apiserver:internal_address')];
const addon = (path: string): RoleKey => onAddon(path, 'kubernetes');

/** The first key, and those others that hold the same value now and so should go on doing so. */
function agreeingKeys(project: Project, first: RoleKey, ...others: RoleKey[]): RoleKey[] {
  const valueAt = (key: RoleKey): unknown => readField(project, wholeCluster, [key]).value;
  const value = valueAt(first);
  return [first, ...others.filter((other) => value !== undefined && valueAt(other) === value)];
}

function dnsKeys(project: Project): RoleKey[] {
  return agreeingKeys(
    project,
    addon('dns:server'),
    addon('coredns:server'),
    roleKey('kubernetes', 'kubernetes:pool:cluster_dns'),
  );
}

function setServiceRange(draft: Draft, text: string): void {
  const { project } = draft;
  const to = requireRange(project, 'service range', text, smallestServiceRange);
  const from = parseCidr(serviceRangeOf(project));
  const usesEtcd =
    dig(pillarOf(project, controlNodes), 'kubernetes', 'common', 'addons', 'externaldns', 'enabled') === true;
  // Each of these keeps its place in the range, or else takes its usual one.
  const followers: [string, RoleKey[], number][] = [
    ['The API’s internal address', apiKeys, 1],
    ['The cluster DNS', dnsKeys(project), 10],
  ];
  if (usesEtcd) followers.push(['The etcd of CoreDNS', [addon('coredns:etcd:client_address')], 15]);

  writeField(draft, wholeCluster, rangeKeys, text);
  const moved = new Map<string, string>();
  for (const [holder, keys, usual] of followers) {
    const old = textOf(readField(project, wholeCluster, keys).value);
    if (old === undefined) continue;
    const address = parseAddress(old) ?? -1n;
    const place = from && contains(from, address) ? samePlace(to, from, address) : -1n;
    // Kubernetes gives the API the range's first address, whatever the model says.
    const fits = keys !== apiKeys && contains(hostRange(to), place) && place !== to.first + 1n;
    const now = formatAddress(fits ? place : to.first + BigInt(usual));
    if (parseAddress(now) !== place && now !== old)
      draft.ask(`${holder} cannot keep its place: ${old} becomes ${now}.`);
    moved.set(old, now);
    writeField(draft, wholeCluster, keys, now);
  }
  if (from) moveMentions(draft, from, to, moved);
}

function setDnsAddress(draft: Draft, address: string): void {
  const { project } = draft;
  const range = parseCidr(serviceRangeOf(project));
  const parsed = parseAddress(address) ?? -1n;
  if (range && (!contains(hostRange(range), parsed) || parsed === range.first + 1n)) {
    const example = formatAddress(range.first + 10n);
    throw new Refusal(
      `Type an address in the service range, ${formatCidr(range)}, other than the API’s: such as ${example}.`,
    );
  }
  const keys = dnsKeys(project);
  const old = textOf(readField(project, wholeCluster, keys).value);
  writeField(draft, wholeCluster, keys, address);
  if (range && old) moveMentions(draft, range, range, new Map([[old, address]]));
}

export function serviceSettings(project: Project): FormSetting[] {
  return [
    {
      ...settingAt(pillarKeys, [...rangeKeys, ...apiKeys]),
      read: () => textOf(readField(project, wholeCluster, rangeKeys).value) ?? '',
      write: (draft, _, value) => setServiceRange(draft, typedText(value)),
    },
    {
      ...settingAt(pillarKeys, dnsKeys(project)),
      write: (draft, _, value) => setDnsAddress(draft, typedText(value)),
    },
    settingAt(
      pillarKeys,
      agreeingKeys(
        project,
        addon('dns:domain'),
        addon('coredns:domain'),
        roleKey('kubernetes', 'kubernetes:common:cluster_domain'),
        roleKey('kubernetes', 'kubernetes:pool:cluster_domain'),
      ),
    ),
  ];
}
