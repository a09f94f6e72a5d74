import type { KubeletRole } from '../../edit/nodes/allocate';
import { baseNetwork, suffixOf } from '../../project/network-names';

/** Something that a column can hold. */
export interface CsvColumn {
  /** The title that an export gives it. */
  readonly name: string;
  /** Matches its titles, less their case, spacing and punctuation. */
  readonly titles: RegExp;
  /** Matches the cells that could hardly belong in another kind of column. */
  readonly holds?: RegExp;
  /** Whether nodes share its values, so that a sheet may merge its cells or write ditto marks. */
  readonly isShared?: boolean;
  /** Whether an empty cell under a value is so usual that it is never taken for a merged one. */
  readonly isSparse?: boolean;
  readonly keepsCase?: boolean;
  /** The network, for a column of addresses. */
  readonly network?: string;
}

const roleWords: Readonly<Record<KubeletRole, string>> = {
  control: 'control(ler|[ _-]?plane)?|master|ctl',
  compute: 'compute|worker|minion|pool|cmp|node',
};
const rolePattern = (words: string): RegExp =>
  new RegExp(`^((k8s|kube(rnetes)?)[ _-]?)?(${words})([ _-]node)?s?\\.?$`, 'i');
const rolePatterns = { control: rolePattern(roleWords.control), compute: rolePattern(roleWords.compute) };

export const roles = ['control', 'compute'] as const;

export function roleNamed(word = ''): KubeletRole | undefined {
  return roles.find((role) => rolePatterns[role].test(word));
}

/** Finds addresses in any text, mistyped ones too. */
const ipv4Pattern = /(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/;
/** With `::` or all eight groups, which no MAC address or time of day has. */
const ipv6Pattern =
  /(?<![\w:])(?:(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|[\da-f]{4}(?::[\da-f]{1,4}){0,6}::[\da-f:]{0,30})/i;
export const addressInCell = new RegExp(`${ipv4Pattern.source}|${ipv6Pattern.source}`, 'i');

export function addressesInText(text: string): string[] {
  return [...new Set(text.normalize('NFKC').match(new RegExp(addressInCell, 'gi')))];
}

export function headerOf(network: string, fact: 'address' | 'gateway' = 'address'): string {
  return `${baseNetwork(network)}_${fact}${suffixOf(network)}`;
}

const simplify = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Where a network has no IPv4, a title need not say IPv6. */
function networkColumns(network: string, all: readonly string[]): CsvColumn[] {
  const base = baseNetwork(network);
  const version = base === network ? '(v?4)?' : all.includes(base) ? 'v?6' : '(v?6)?';
  const ip = `(primary)?(ip${version}(address|addr)?|(ip)?(address|addr)${version}|(ip)?(address|addr)ip${version})`;
  const name = `${simplify(base)}(network|net)?`;
  const bare = version === 'v?6' ? '' : `|${name}${base === 'control' ? '|single' : ''}`;
  const unnamed = base === 'control' ? `|(single)?${ip}` : '';
  const router = `(ip${version})?(gateway|gw|router)`;
  const gateway =
    version === 'v?6' ? `(ipv?6(gateway|gw|router)|(gateway|gw|router)(ip)?v?6)` : `${router}(ip)?${version}`;
  return [
    {
      name: headerOf(network),
      titles: new RegExp(`^(node)?(${name}${ip}|${ip}${name}${bare}${unnamed})$`),
      holds: base === network ? ipv4Pattern : ipv6Pattern,
      network,
    },
    {
      name: headerOf(network, 'gateway'),
      titles: new RegExp(`^${name}${gateway}$`),
      isShared: true,
      isSparse: true,
    },
  ];
}

/** The columns that are read, in a cluster with these networks. */
export function columnsFor(networks: readonly string[]): CsvColumn[] {
  return [
    { name: 'hostname', titles: /^((host|node|server|machine)(name)?|name|nodehostname|devicename)$/ },
    { name: 'fqdn', titles: /^(fqdn|fullyqualified(domain|host)?name)$/ },
    {
      name: 'role',
      titles: /^(node|device)?role$/,
      holds: rolePattern(`${roleWords.control}|compute|worker`),
      isShared: true,
    },
    ...networks.flatMap((network) => networkColumns(network, networks)),
    { name: 'group', titles: /^(node|compute)?group$/, isShared: true },
    { name: 'rack', titles: /^(rack|cabinet)(name)?$/, isShared: true },
    { name: 'mac', titles: /^(primary)?mac(address|addr)?$/ },
    {
      name: 'labels',
      titles: /^(node|kubernetes|k8s)?labels$/,
      isShared: true,
      isSparse: true,
      keepsCase: true,
    },
    { name: 'taints', titles: /^(node)?taints?$/, isShared: true, isSparse: true, keepsCase: true },
  ];
}

export const namesNode = (column?: CsvColumn): boolean =>
  column?.name === 'hostname' || column?.name === 'fqdn';

/** Columns whose addresses are plainly not a node's own, by a word of their title. */
const foreignColumns: readonly (readonly [RegExp, string])[] = [
  [/\b(bmc|ipmi|ilom?|i?drac|cimc|irmc|oob|redfish|kvm)/, 'It is the management controller’s.'],
  [
    /\b(gateway|gw|router|(net|subnet)?mask|dns(?! name)|nameservers?|ntp)\b/,
    'It is set for a whole network.',
  ],
  [/\b(switch|pdu|firmware|bios|version)/, 'It holds no address of a node.'],
];

/** Why a column with this title is left out whatever it holds, if it is. */
export function foreignReason(title: string): string | undefined {
  if (/ip[ _]?v?6|(address|gateway)[ _]?6/i.test(title)) return 'The cluster has no IPv6 there.';
  const words = title.toLowerCase().replace(/[^\p{L}]+/gu, ' ');
  return foreignColumns.find(([pattern]) => pattern.test(words))?.[1];
}

const harmlessRemark = /^[([](optional|required|static|(ip)?v4|cidr|(e\.g\. )?[\d./x]+)[)\]]$/i;

/** What a title stands for. A remark in brackets is passed over, unless it may say which address is meant. */
export function columnTitled(title: string, columns: readonly CsvColumn[]): CsvColumn | undefined {
  const find = (text: string): CsvColumn | undefined => {
    const simple = simplify(text);
    return columns.find(({ titles }) => titles.test(simple));
  };
  if (!title || title.length > 200) return undefined;
  const [remark] = /\(.*\)|\[.*\]/.exec(title) ?? [];
  const whole = find(title);
  if (whole || !remark || foreignReason(remark)) return whole;
  const rest = title.replace(remark, '');
  const column = find(rest);
  const namesNoNetwork = baseNetwork(column?.network ?? '') === 'control' && !/control|single/i.test(rest);
  return namesNoNetwork && !harmlessRemark.test(remark) ? undefined : column;
}
