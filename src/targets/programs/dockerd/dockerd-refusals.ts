import { keyName, shown, withType } from '../../../findings/wording';
import { webUrl } from '../../../grammar/hosts';
import { onceEach } from '../../../project/once-each';
import { isUnresolved } from '../../../spec/sourced';
import { entriesOf } from '../../../yaml/plain';
import { pythonStr } from '../../../yaml/python';
import { tryPlainScalar } from '../../../yaml/scalar-tags';
import { isList, type Mapping, type Path, type Value } from '../../../yaml/value';
import { explainAbsence, type UpstreamRefusal } from '../refusal';
import { rowsAt, versionName, versionsOf } from '../tables';
import { optionConflicts } from './option-conflicts';
import { optionGrammars, optionTypes } from './option-values';

/** The Docker that a node may get. 2010 is 20.10. */
export type DockerVersions = readonly [oldest: number, newest: number];

export const dockerEffect = 'Docker will run no containers.';

/** The type of each key that any of the versions has, such as `list string`. */
export const dockerdKeys = onceEach(([oldest, newest]: DockerVersions): ReadonlyMap<string, string> => {
  const read = versionsOf('dockerd');
  const first = read.findLast((each) => each <= oldest) ?? 0;
  const last = read.find((each) => each >= newest) ?? Infinity;
  const rows = read.flatMap((each) => (each >= first && each <= last ? [...rowsAt('dockerd', each)] : []));
  // A key that one of them reads is not ignored.
  return new Map([...rows, ...rows.filter(([, type]) => type !== 'ignored')]);
});

/** `true` for `"true"`, `"3"` for 3, and a list for a lone item. */
function retyped(type: string, value: Value): Value | undefined {
  const other =
    typeof value !== 'string' ? pythonStr(value) : type === 'list' ? [value] : tryPlainScalar(value);
  const isMeant = typeof value === 'string' || typeof value === 'number';
  return isMeant && other !== undefined && optionTypes[type]?.takes(other) ? other : undefined;
}

/** Docker reads the mirrors of daemon.json unchecked until 17.04, and takes a path from 24. */
function mirrorRefusal(text: string, path: Path, newest: number): UpstreamRefusal | undefined {
  const shape = newest >= 2400 ? /^[^/]+\/\/[^@?#]+$/ : /^[^/]+\/\/[^@?#/]+\/?$/;
  if (webUrl.fits(text) && shape.test(text)) return undefined;
  const wanted = `a URL with no ${newest >= 2400 ? '' : 'path or '}password, such as https://mirror.example.org`;
  const message = `mirror must be ${wanted}, not ${shown(text.replace(/[^/]*@/, '…@'))}.`;
  if (newest >= 1704) return { topic: 'value', path, message: `A ${message}` };
  return { topic: 'value', path, message: `From Docker 17.04 a ${message}`, severity: 'warning' };
}

function* valueRefusals(
  types: string[],
  value: Value,
  path: Path,
  newest: number,
): Iterable<UpstreamRefusal> {
  const [type = '', ...inner] = types;
  const { wanted, takes } = optionTypes[type] ?? {};
  if (!takes || value === null || isUnresolved(value)) return;
  const [option, step] = path;
  const name = typeof step === 'number' ? `Each of Docker’s ${option}` : `Docker’s ${keyName(path)}`;
  if (!takes(value)) {
    const message = `${name} must be ${wanted}, not ${withType(value)}.`;
    // A text with spaces or commas may be meant as several items.
    const isRespelt = typeof value === 'string' && !/[\s,]/.test(value);
    yield { topic: 'value', path, message, meantValue: retyped(type, value), isRespelt };
    return;
  }
  if (type === 'list' || type === 'map') {
    for (const [key, item] of isList(value) ? value.entries() : entriesOf(value))
      yield* valueRefusals(inner, item, [...path, key], newest);
    return;
  }
  const text = pythonStr(value);
  const row = path.map((each) => (typeof each === 'number' ? '*' : each)).join(' ');
  const grammar = optionGrammars[row];
  if (text !== '' && grammar?.fits(text) === false)
    yield { topic: 'value', path, message: `${name} must be ${grammar.wanted}, not ${shown(value)}.` };
  const mirror = row === 'registry-mirrors *' && mirrorRefusal(text, path, newest);
  if (mirror) yield mirror;
  if (row === 'insecure-registries *' && text.includes('://')) {
    const message = `${name} is a host and port, so ${shown(text)} should have no scheme.`;
    yield { topic: 'value', path, message, severity: 'warning' };
  }
}

/** What dockerd would refuse or ignore in daemon.json. */
export function* dockerdRefusals(options: Mapping, versions: DockerVersions): Iterable<UpstreamRefusal> {
  const [oldest, newest] = versions;
  const keys = dockerdKeys(versions);
  const others = [...keys].flatMap(([name, type]) => (type === 'ignored' ? [] : name));
  const reader = oldest === newest ? `Docker ${versionName('dockerd', newest)}` : 'Docker';
  const known = new Map<string, Value>();
  for (const [name, value] of entriesOf(options)) {
    const type = keys.get(name);
    const absence = { table: 'dockerd', minor: newest, row: name, others } as const;
    if (type && type !== 'ignored') {
      yield* valueRefusals(type.split(' '), value, [name], newest);
      if (!isUnresolved(value)) known.set(name, value);
      continue;
    }
    const said = type
      ? {
          ...explainAbsence(`${reader} ignores ${name} in daemon.json`, name, { ...absence, row: '' }),
          severity: 'warning' as const,
        }
      : explainAbsence(`${reader} has no option ${name}`, name, absence);
    yield { topic: 'field', path: [name], isAboutKey: true, ...said };
  }
  for (const [[path = [], ...related], message] of optionConflicts(known, newest))
    yield { topic: 'conflict', path, related, message, isAboutKey: path.length > 1 };
}
