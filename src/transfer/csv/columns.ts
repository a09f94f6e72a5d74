import type { KubeletRole } from '../../edit/nodes/allocate';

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
  /** The network, for a column of addresses. */
  readonly network?: string;
}

const roleWords: Readonly<Record<KubeletRole, string>> = {
  control: 'control(ler|[ _-]?plane)?|master|ctl',
  compute: 'compute|worker|minion|pool|cmp|node',
};
const rolePattern = (words: string): RegExp => new RegExp(`^(${words})([ _-]node)?s?\\.?$`, 'i');
const rolePatterns = { control: rolePattern(roleWords.control), compute: rolePattern(roleWords.compute) };

export const roles = ['control', 'compute'] as const;

export function roleNamed(word = ''): KubeletRole | undefined {
  return roles.find((role) => rolePatterns[role].test(word));
}

/** Finds addresses in any text, mistyped ones too. */
export const addressPattern = /(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/;

export function addressesInText(text: string): string[] {
  return [...new Set(text.normalize('NFKC').match(new RegExp(addressPattern, 'g')))];
}

export function headerOf(network: string): string {
  return `${network}_address`;
}

const simplify = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function addressColumn(network: string): CsvColumn {
  const [ip, name] = ['(ip(v4)?(address|addr)?|address|addr)', `${simplify(network)}(network|net)?`];
  const unnamed = network === 'control' ? `|(single)?${ip}|single` : '';
  const titles = new RegExp(`^(node)?(${name}${ip}?|${ip}${name}${unnamed})$`);
  return { name: headerOf(network), titles, holds: addressPattern, network };
}

/** The columns that are read, in a cluster with these networks. */
export function columnsFor(networks: readonly string[]): CsvColumn[] {
  return [
    { name: 'hostname', titles: /^((host|node|server|machine)(name)?|name|nodehostname)$/ },
    { name: 'fqdn', titles: /^(fqdn|fullyqualified(domain|host)?name)$/ },
    {
      name: 'role',
      titles: /^(node)?role$/,
      holds: rolePattern(`${roleWords.control}|compute|worker`),
      isShared: true,
    },
    ...networks.map(addressColumn),
    { name: 'group', titles: /^(node|compute)?group$/, isShared: true },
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
  const namesNoNetwork = column?.network === 'control' && !/control|single/i.test(rest);
  return namesNoNetwork && !harmlessRemark.test(remark) ? undefined : column;
}
