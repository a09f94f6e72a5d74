/** The `_param` that holds a node's address on a network. */
export function addressParam(network: string): string {
  return network === 'control' ? 'single_address' : `${network}_address`;
}

/** The network that a node's own `_param` gives its address on, if it is such a parameter. */
export function networkOfParam(param: string): string | undefined {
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
