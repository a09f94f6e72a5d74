import { nearest } from '../../findings/nearest';
import { keyName, listed, suggesting, withType } from '../../findings/wording';
import { parseDuration } from '../../grammar/durations';
import { numberOf } from '../../spec/numbers';
import { isUnresolved } from '../../spec/sourced';
import { pythonStr } from '../../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';
import { Gates } from './feature-gates';
import { argumentRefusals, flagRefusals } from './flag-refusals';
import { explainAbsence, type UpstreamRefusal } from './refusal';
import { isUnset, scalarRefusal } from './scalar-refusal';
import { type Configuration, fieldsOf, type GoField } from './schema';

export const pathOf = (field: string): Path => field.split('.');

/** A configuration as its program decodes it. Fields are named with dots, and fall back on their defaults. */
export class DecodedSettings {
  /** What is wrong with one field, whatever the others hold. */
  readonly refusals: UpstreamRefusal[] = [];
  readonly gates: Gates;
  readonly #decoded: Value | undefined;
  /** Where the meant value is not known, so that nothing may be concluded from it. */
  readonly #doubtful: Path[] = [];

  constructor(
    readonly configuration: Configuration,
    value: Value | undefined,
    readonly minor: number,
    /** The fields that flags set. There, a number or a time of 0 does not mean the default. */
    readonly flagged: ReadonlySet<string> = new Set(),
  ) {
    this.#decoded = this.#decode(fieldsOf(configuration, minor), isMapping(value) ? value : null, []);
    const table = configuration.facts.featureGates?.gates ?? 'gates';
    const given = [...this.entries('featureGates')].map(
      ([name, isOn]) => [pythonStr(name), isOn === true] as const,
    );
    this.gates = new Gates(table, minor, new Map(given));
    this.refusals.push(...this.gates.refusals(configuration.reader, (name) => ['featureGates', name]));
  }

  has(field: string): boolean {
    const value = this.#given(field);
    return isList(value) ? value.length > 0 : isMapping(value) ? value.size > 0 : value !== undefined;
  }

  isDoubtful(field: string): boolean {
    const path = pathOf(field);
    return this.#doubtful.some((other) =>
      other.every((step, index) => index >= path.length || step === path[index]),
    );
  }

  value(field: string): Value | undefined {
    return this.#given(field) ?? this.configuration.facts[field]?.default;
  }

  text(field: string): string {
    return pythonStr(this.value(field) ?? '');
  }

  number(field: string): number {
    return numberOf(this.value(field)) ?? 0;
  }

  seconds(field: string): number {
    return parseDuration(this.text(field)) ?? 0;
  }

  items(field: string): readonly Value[] {
    const value = this.#given(field);
    return isList(value) ? value : [];
  }

  entries(field: string): Mapping {
    const value = this.#given(field);
    return isMapping(value) ? value : new Map();
  }

  #given(field: string): Value | undefined {
    return dig(this.#decoded, ...pathOf(field));
  }

  /** The value without what is unset or refused. */
  #decode(field: GoField, value: Value, path: Path): Value | undefined {
    const isKeptZero = this.flagged.has(field.row) && !['string', 'bool'].includes(field.type);
    if (value === null || (isUnset(field, value) && !isKeptZero)) return undefined;
    const refusal = isUnresolved(value) ? 'unresolved' : this.#typeRefusal(field, value, path);
    if (refusal) {
      this.#doubtful.push(path);
      if (refusal !== 'unresolved') this.refusals.push(refusal);
      return undefined;
    }
    const { flags: program } = field;
    if (isMapping(value) && program)
      this.refusals.push(
        ...argumentRefusals(value, path, (flags) => flagRefusals(program, flags, this.minor)),
      );
    else if (isMapping(value)) return this.#decodeEntries(field, value, path);
    const each = field.children.get('*');
    if (!isList(value) || !each) return value;
    // An empty item is rendered, and Go reads it as the zero of its type.
    const zero = each.type === 'string' ? '' : null;
    return value.map((item, index) => this.#decode(each, item ?? zero, [...path, index]) ?? null);
  }

  #typeRefusal(field: GoField, value: Value, path: Path): UpstreamRefusal | undefined {
    const wanted = field.flags || ['struct', 'map'].includes(field.type) ? 'mapping' : field.type;
    if (wanted !== 'mapping' && wanted !== 'list') return scalarRefusal(field, value, path);
    if (wanted === 'list' ? isList(value) : isMapping(value)) return undefined;
    return { topic: 'value', path, message: `${keyName(path)} must be a ${wanted}, not ${withType(value)}.` };
  }

  #decodeEntries(field: GoField, mapping: Mapping, path: Path): Mapping {
    const decoded = new Map<string, Value>();
    for (const [key, value] of mapping) {
      const name = pythonStr(key);
      const child = field.children.get(field.type === 'map' ? '*' : name);
      if (child && field.names?.includes(name) !== false) {
        const result = this.#decode(child, value, [...path, name]);
        if (result !== undefined) decoded.set(name, result);
      } else if (value !== null) this.refusals.push(this.#unknownName(field, name, path));
    }
    return decoded;
  }

  #unknownName(parent: GoField, name: string, parentPath: Path): UpstreamRefusal {
    const path = [...parentPath, name];
    if (parent.names) {
      const meantName = nearest(name, parent.names)?.name;
      const ending = meantName ? suggesting(meantName) : `: it takes ${listed(parent.names, 'and', 10)}.`;
      this.#doubtful.push(path);
      return {
        topic: 'value',
        path,
        isAboutKey: true,
        meantName,
        message: `${keyName(parentPath)} cannot hold ${name}${ending}`,
      };
    }
    const { table, reader, ignoresUnknown } = this.configuration;
    const start = `${reader} 1.${this.minor} ${ignoresUnknown ? 'ignores the unknown' : 'has no'} field ${keyName(path)}`;
    const row = parent.row ? `${parent.row}.${name}` : name;
    const absence = explainAbsence(start, name, {
      table,
      minor: this.minor,
      row,
      others: parent.children.keys(),
    });
    return {
      topic: 'field',
      path,
      isAboutKey: true,
      ...absence,
      ...(ignoresUnknown && { severity: 'warning' }),
    };
  }
}
