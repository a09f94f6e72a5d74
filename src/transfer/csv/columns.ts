export type Column =
  { readonly kind: 'hostname' | 'role' | 'group' } | { readonly kind: 'address'; readonly network: string };

const names: Readonly<Record<'hostname' | 'role' | 'group', RegExp>> = {
  hostname: /^((host|node|server|machine)(name)?|name|fqdn|nodehostname)$/,
  role: /^(node)?role$/,
  group: /^(node|compute)?group$/,
};

/** Header text less its case, spacing, punctuation and any remark in brackets. */
function simplify(header: string): string {
  return header

    .toLowerCase()
    .replace(/\(.*\)|\[.*\]/g, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** What a header cell stands for: `Control IP`, `single_address` and `address` are all the control address. */
export function columnOf(header: string, networks: readonly string[]): Column | undefined {
  const text = simplify(header);
  const kind = (['hostname', 'role', 'group'] as const).find((each) => names[each].test(text));
  if (kind) return { kind };
  const name = text.replace(/^node/, '').replace(/(network|net)?(ip(v4)?)?(address|addr)?$/, '');
  const network = networks.includes(text)
    ? text
    : name === 'single' || (name === '' && /ip|addr/.test(text))
      ? 'control'
      : name;
  return networks.includes(network) ? { kind: 'address', network } : undefined;
}

export function describeColumn(column: Column): string {
  return column.kind === 'address' ? `${column.network} address` : column.kind;
}

export function headerOf(network: string): string {
  return `${network}_address`;
}
