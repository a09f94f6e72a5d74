const sideMark = ' IPv6';

/**
 * The IPv6 side of a dual-stack network counts as a network of its own, whose parameters end in 6. A network
 * of one family has the plain names, whichever family that is.
 */
export function ipv6Side(network: string): string {
  return network + sideMark;
}

/** The network itself, or the one that it is the IPv6 side of. */
export function baseNetwork(network: string): string {
  return network.replace(sideMark, '');
}

/** What a network's parameters, and its keys in an interface, end in. */
export type Suffix = '' | '6';

export function suffixOf(network: string): Suffix {
  return network.endsWith(sideMark) ? '6' : '';
}

/** The `_param` that holds a node's address on a network. */
export function addressParam(network: string): string {
  const base = baseNetwork(network);
  return `${base === 'control' ? 'single' : base}_address${suffixOf(network)}`;
}

/** The `_param` that holds a fact about a network, such as its `subnet`. */
export function networkParam(network: string, fact: string): string {
  return `${baseNetwork(network)}_network_${fact}${suffixOf(network)}`;
}

/** The network that a node's own `_param` gives its address on, if it is such a parameter. */
export function networkOfParam(param: string): string | undefined {
  if (param.endsWith('_address6')) {
    const base = networkOfParam(param.slice(0, -1));
    return base && ipv6Side(base);
  }
  if (param === 'single_address') return 'control';
  const network = /^([a-z][a-z\d]*)_address$/.exec(param)?.[1];
  return network === undefined || network === 'control' || network in {} ? undefined : network;
}

/** Why a further network cannot take this name, if it cannot. */
export function networkNameProblem(name: string): string | undefined {
  if (!/^[a-z][a-z\d]{0,31}$/.test(name)) return 'Type lower-case letters and digits, such as storage.';
  return networkOfParam(addressParam(name)) === name
    ? undefined
    : `The name ${name} is reserved. Type another.`;
}
