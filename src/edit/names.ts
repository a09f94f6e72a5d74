import { readPlainScalar } from '../yaml/scalar-tags';

/** A user's text in a message: on one line, short, and with nothing that a terminal would obey. */
export function quoted(text: string): string {
  const shown = text.replace(/\p{Cc}/gu, '\ufffd');
  return `“${shown.length > 70 ? `${shown.slice(0, 70)}…` : shown}”`;
}

const dnsLabel = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/;

/** Why a text cannot be a hostname, if it cannot. */
export function hostnameProblem(hostname: string): string | undefined {
  if (hostname === '') return 'Type a hostname, such as cmp03.';
  if (!dnsLabel.test(hostname)) {
    return `${quoted(hostname)} is not a hostname. Use up to 63 lower-case letters, digits and inner hyphens, without the domain.`;
  }
  // The Salt master writes the name into the node's file without quotes.
  if (typeof readPlainScalar(hostname) !== 'string') {
    return `YAML would not read “${hostname}” as text in the node's file. Choose another hostname.`;
  }
  return undefined;
}

/** Why a text cannot name a group, if it cannot. It becomes a file's name and the end of a class's. */
export function groupNameProblem(name: string): string | undefined {
  if (name === 'init') return 'reclass gives the name init another meaning. Type another name.';
  return /^[a-z][a-z\d_-]{0,62}$/.test(name)
    ? undefined
    : `${quoted(name)} cannot name a group. Use lower-case letters, digits, - and _, starting with a letter.`;
}

/** The same for a rack, whose name is also the value of a label. */
export function rackNameProblem(name: string): string | undefined {
  if (name === 'init') return groupNameProblem(name);
  return /^[a-z\d]([a-z\d_-]{0,61}[a-z\d])?$/.test(name)
    ? undefined
    : `${quoted(name)} cannot name a rack. Use up to 63 lower-case letters and digits, with - and _ between them.`;
}

/** Why a text cannot name a cluster, if it cannot. It becomes a folder's name and part of each class's. */
export function clusterNameProblem(name: string): string | undefined {
  if (!/^[a-z][a-z\d_-]{0,62}$/.test(name))
    return 'Type lower-case letters, digits, - and _, starting with a letter.';
  const isReserved = name === 'overrides' || name === 'init' || typeof readPlainScalar(name) !== 'string';
  return isReserved ? `The name ${name} has another meaning in a model. Type another.` : undefined;
}

export function domainProblem(domain: string): string | undefined {
  // The Salt master writes the domain into each node's file without quotes.
  if (domain !== '' && typeof readPlainScalar(domain) !== 'string')
    return `YAML would not read “${domain}” as text. Type another domain, such as k8s.example.org.`;
  const isDomain = domain.length <= 189 && domain.split('.').every((label) => dnsLabel.test(label));
  return isDomain && /[a-z][^.]*$/.test(domain)
    ? undefined
    : 'Type a domain in lower case, such as k8s.example.org.';
}

/** "cmp03" or "12 nodes", for the label of an undo step. */
export function namesOrCount(hostnames: readonly string[]): string {
  return hostnames.length === 1 ? (hostnames[0] ?? '') : `${hostnames.length} nodes`;
}
