import { readPlainScalar } from '../../yaml/scalar-tags';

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
  const isDomain =
    domain.length <= 189 &&
    domain.split('.').every((label) => /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(label));
  return isDomain && /[a-z][^.]*$/.test(domain)
    ? undefined
    : 'Type a domain in lower case, such as k8s.example.org.';
}
