import type { Files } from '../../reclass/files';
import { withoutMark } from '../../reclass/key-marks';
import { differingKeys } from '../../reclass/patched-map';
import { literalPattern } from '../../yaml/literal-pattern';
import { parseYaml } from '../../yaml/parse';
import { entriesOf } from '../../yaml/plain';
import { pythonStr, sameValue } from '../../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';

// With a thousand nodes the Salt master's pillar is the dearest to resolve, and most edits leave its
// declarations alone. This tells such edits from the others without resolving it.

/** No key has this name. */
const optionsPart = ':options';

/** Each `_param` by itself, such as `_param:cluster_name`, and each other top-level key as a whole. */
function partsOf(text: string, optionsPath: Path): Map<string, Value> {
  const parts = new Map<string, Value>();
  const add = (name: string, value: Value): void => {
    const earlier = parts.get(name);
    parts.set(name, earlier === undefined ? value : [earlier, value]);
  };
  const { value } = parseYaml(text);
  add('classes', dig(value, 'classes') ?? null);
  if (optionsPath.length > 0) add(optionsPart, dig(value, 'parameters', ...optionsPath) ?? null);
  for (const [key, part] of entriesOf(dig(value, 'parameters'))) {
    if (key !== '_param' || !(part instanceof Map)) add(withoutMark(key), part);
    else for (const [name, param] of entriesOf(part)) add(`_param:${withoutMark(name)}`, param);
  }
  return parts;
}

function changedKeys(before: Value | undefined, after: Value | undefined): string[] {
  const asMapping = (value: Value | undefined): Mapping => (isMapping(value) ? value : new Map());
  return differingKeys(asMapping(before), asMapping(after), sameValue).map(pythonStr);
}

/** The parts, named as in `partsOf`, in which two readings of a file differ. */
function changedParts(before: Value, after: Value): string[] {
  const [old, now] = [dig(before, 'parameters'), dig(after, 'parameters')];
  const parameters = changedKeys(old, now).flatMap((key) => {
    const [oldPart, newPart] = [dig(old, key), dig(now, key)];
    const isByName =
      key === '_param' && [oldPart, newPart].every((part) => part === undefined || isMapping(part));
    return isByName
      ? changedKeys(oldPart, newPart).map((name) => `_param:${withoutMark(name)}`)
      : withoutMark(key);
  });
  return sameValue(dig(before, 'classes'), dig(after, 'classes')) ? parameters : ['classes', ...parameters];
}

function holdsText(value: Value, pattern: RegExp): boolean {
  if (typeof value === 'string') return pattern.test(value);
  return (isList(value) ? value : entriesOf(value).flat()).some((item) => holdsText(item, pattern));
}

/** The made-up Salt master and the example nodes are built from these. */
const alwaysRead = /^_param:.*(address|_network_|hostname|cluster_(domain|name)|codename|reclass_)/;

const isRead = (part: string): boolean =>
  ['classes', 'reclass', optionsPart, '_param'].includes(part) || alwaysRead.test(part);

/** A query, or a reference that cannot be followed by its text. Either may lead to any part. */
const leadsAnywhere = /\$\[|\$\{(?!(?:_param:[\w.-]+|(?!_param)[\w.-]+)[:}])/;

/** Whether the declarations rest on a part. It goes from the part to those that use it, which are few. */
function isNeeded(first: string, texts: readonly string[], optionsPath: Path): boolean {
  const reached = new Set([first]);
  // A Set's loop reaches what is added to it.
  for (const part of reached) {
    if (isRead(part)) return true;
    const uses = new RegExp(`${leadsAnywhere.source}|\\$\\{${literalPattern(part)}[:}]`);
    // An escape in quotes can spell a reference too.
    for (const text of texts.filter((each) => uses.test(each) || each.includes('\\')))
      for (const [user, value] of partsOf(text, optionsPath)) if (holdsText(value, uses)) reached.add(user);
  }
  return false;
}

/** The files from which the Salt master's pillar was resolved. */
export class MasterInputs {
  readonly #needed = new Map<string, boolean>();

  constructor(
    private readonly files: Files,
    private readonly mergeOrder: readonly string[],
    /** The section of the pillar that holds reclass's options. */
    private readonly optionsPath: Path = [],
  ) {}

  /** Whether these files, which have the same paths, give the same declarations. */
  holdFor(files: Files): boolean {
    // The settings can change how a reference is written.
    if (files.has('reclass-config.yml')) return false;
    return this.mergeOrder.every((file) => {
      const [before = '', after = ''] = [this.files.get(file), files.get(file)];
      return before === after || this.#isHarmless(before, after);
    });
  }

  #isHarmless(before: string, after: string): boolean {
    const earlier = parseYaml(before);
    const later = parseYaml(after, earlier);
    if (earlier.errors.length + later.errors.length > 0) return false;
    return !changedParts(earlier.value, later.value).some((part) => this.#isNeeded(part));
  }

  #isNeeded(part: string): boolean {
    const texts = (): string[] => this.mergeOrder.map((file) => this.files.get(file) ?? '');
    const verdict =
      this.#needed.get(part) ?? (part === this.optionsPath[0] || isNeeded(part, texts(), this.optionsPath));
    this.#needed.set(part, verdict);
    return verdict;
  }
}
