/** A pattern in the settings that cannot be used. The message is a clause that gives the reason. */
export class PatternError extends Error {}

const token =
  /\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?P=\w+\)|\(\?P?<\w+>|\(\?<?[:=!]|\{\d*,?\d*\}\??|[*+?]\??|[^]/g;
const spellings: Record<string, string> = { '\\A': '^', '\\Z': '$' };

/** With this many open-ended repeats in a row, matching a long name still takes under a second. */
const mostRepeats = 5;
const mostChoices = 12;

/** A regular expression in Python's syntax. One that could take for ever to match is refused. */
export function pythonRegExp(source: string, from: 'start' | 'anywhere'): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const tokens = source.slice(prefix.length).match(token) ?? [];
  refuseBacktracking(tokens);
  const body = tokens.map(translate).join('');
  try {
    const pattern = new RegExp(body, flags);
    return from === 'start' ? new RegExp(`^(?:${body})`, flags) : pattern;
  } catch {
    throw new PatternError('it is not a valid regular expression, or uses syntax that only Python has');
  }
}

/** Python's `fnmatch`. */
export function globRegExp(glob: string): RegExp {
  const pieces = [''];
  for (const part of glob.match(/\[!?\]?[^\]]*\](?<!\[!?\])|[^]/g) ?? []) {
    if (part === '*') pieces.push('');
    else pieces.push(`${pieces.pop()}${globPiece(part)}`);
  }
  // A piece between two stars takes its first match and keeps it, so there is no backtracking.
  const body = pieces.map((piece, index) => {
    if (index === 0) return piece;
    return index === pieces.length - 1 ? `.*${piece}` : `(?=(?<p${index}>.*?${piece}))\\k<p${index}>`;
  });
  try {
    return new RegExp(`^${body.join('')}$`, 's');
  } catch {
    throw new PatternError('it has a range of characters that runs backwards');
  }
}

function globPiece(part: string): string {
  if (part === '?') return '.';
  if (part.length === 1) return part.replace(/\W/, '\\$&');
  const members = part.slice(1, -1).replace(/[\\\]^]/g, '\\$&');
  return `[${members.replace(/^!/, '^')}]`;
}

function translate(part: string): string {
  if (part.startsWith('(?P=')) return `\\k<${part.slice(4, -1)}>`;
  if (part.startsWith('[')) return part.replace(/^(\[\^?)\](?=.)/, '$1\\]');
  return spellings[part] ?? part.replace('(?P<', '(?<').replace('{,', '{0,');
}

interface Group {
  /** The most repeats and choices on any one way through it, and those of the alternative in hand. */
  most: { repeats: number; choices: number };
  now: { repeats: number; choices: number };
  alternatives: number;
}

function refuseBacktracking(tokens: readonly string[]): void {
  const open = (): Group => ({
    most: { repeats: 0, choices: 0 },
    now: { repeats: 0, choices: 0 },
    alternatives: 1,
  });
  const parents: Group[] = [];
  let group = open();
  let isAfterAmbiguous = false;
  for (const part of tokens) {
    const isRepeat = /^[*+]|^\{[\d,]+\}/.test(part);
    if (isRepeat && isAfterAmbiguous) {
      throw new PatternError('it repeats a group that holds a repeat or a choice, which can take for ever');
    }
    isAfterAmbiguous = false;
    if (isRepeat && !/^\{\d+\}/.test(part)) group.now.repeats++;
    else if (part.startsWith('?')) group.now.choices++;
    else if (part === '|') group = { ...open(), most: group.most, alternatives: group.alternatives + 1 };
    else if (part.startsWith('(') && !part.endsWith(')')) {
      parents.push(group);
      group = open();
    } else if (part === ')') {
      const { most, alternatives } = group;
      group = parents.pop() ?? open();
      group.now.repeats += most.repeats;
      group.now.choices += most.choices + Math.log2(alternatives);
      isAfterAmbiguous = most.repeats + most.choices > 0 || alternatives > 1;
    }
    group.most.repeats = Math.max(group.most.repeats, group.now.repeats);
    group.most.choices = Math.max(group.most.choices, group.now.choices);
    if (
      group.now.repeats + group.now.choices / (mostChoices / 2) > mostRepeats + 1 ||
      group.now.repeats > mostRepeats
    ) {
      throw new PatternError('it has so many repeats and choices in a row that matching can take for ever');
    }
  }
}
