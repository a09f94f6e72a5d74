import { readPlainScalar } from '../../yaml/scalar-tags';

/** A user's text in a message: on one line, short, and with nothing that a terminal would obey. */
export function quoted(text: string): string {
  const shown = text.replace(/\p{Cc}/gu, '\ufffd');
  return `“${shown.length > 70 ? `${shown.slice(0, 70)}…` : shown}”`;
}

/** Why a text cannot be a hostname, if it cannot. */
export function hostnameProblem(hostname: string): string | undefined {
  if (hostname === '') return 'Type a hostname, such as cmp03.';
  if (!/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(hostname)) {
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

/** `cmp###` and 7 give `cmp007`. */
export function fillPattern(pattern: string, number: number): string {
  return pattern.replace(/#+/g, (marks) => String(number).padStart(marks.length, '0'));
}
