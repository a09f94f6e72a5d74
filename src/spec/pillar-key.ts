import { isTruthy, pythonStr } from '../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../yaml/value';
import { isSecretValue } from '../yaml/written-secrets';
import type { PreviewError } from './preview';

/**
 * A key of a pillar, read as strictly as Salt's templates read it. Where Salt would stop, the
 * error is recorded and the reading goes on, so that a preview can name every missing key.
 */
export class PillarKey {
  constructor(
    readonly value: Value | undefined,
    readonly path: Path,
    readonly errors: PreviewError[],
    readonly isDefault = false,
    /** What needs the value, as a subject for the errors. */
    readonly reader = 'the formula',
  ) {}

  /** Starts a reading with its own list of errors. */
  static root(pillar: Value): PillarKey {
    return new PillarKey(pillar, [], []);
  }

  get name(): string {
    return this.path.join(':');
  }

  get isSet(): boolean {
    return this.value !== undefined && !this.isDefault;
  }

  /** Another key of the same reading. */
  other(value: Value | undefined, path: Path, isDefault = false): PillarKey {
    return new PillarKey(value, path, this.errors, isDefault, this.reader);
  }

  /** A key below this one. Its absence is an error only once its value is used. */
  at(...steps: Path): PillarKey {
    return this.other(dig(this.value, ...steps), [...this.path, ...steps]);
  }

  /** The same key, standing for a value that the formula has worked out. */
  withValue(value: Value): PillarKey {
    return this.other(value, this.path, this.isDefault);
  }

  /** The same key, in a reading whose errors are kept apart. */
  reportingTo(errors: PreviewError[]): PillarKey {
    return new PillarKey(this.value, this.path, errors, this.isDefault, this.reader);
  }

  /** A key that may be absent from this mapping. The mapping itself must be there. */
  optional(step: string, fallback: Value = null): PillarKey {
    const found = this.mapping().get(step);
    const isDefault = found === undefined;
    return this.other(isDefault ? fallback : found, [...this.path, step], isDefault);
  }

  /** A mapping that may be absent, but not null or of another type. */
  section(step: string): PillarKey {
    return this.optional(step, emptyMapping);
  }

  /** Whether the optional section `step` has a true `enabled`. */
  enables(step: string): boolean {
    return this.section(step).optional('enabled').isTrue();
  }

  required(): Value {
    if (this.value === undefined) this.fail(`is not set, and ${this.reader} needs it`);
    return this.value ?? null;
  }

  text(): string {
    return pythonStr(this.required());
  }

  isTrue(): boolean {
    return isTruthy(this.required());
  }

  mapping(): Mapping {
    if (isMapping(this.value)) return this.value;
    this.expected('a mapping');
    return emptyMapping;
  }

  entries(): [name: string, key: PillarKey][] {
    return [...this.mapping()].map(([key, value]) => {
      const name = pythonStr(key);
      return [name, this.other(value, [...this.path, name])];
    });
  }

  /** What Python's loop yields: a list's items, a mapping's keys, or a text's characters. */
  items(): PillarKey[] {
    const { value, path } = this;
    if (isList(value)) return value.map((item, index) => this.other(item, [...path, index]));
    if (isMapping(value)) return [...value.keys()].map((key) => this.other(key, path));
    if (typeof value === 'string') return [...value].map((letter) => this.other(letter, path));
    this.expected('a list');
    return [];
  }

  /** `problem` continues a sentence that begins with the key's name. */
  fail(problem: string): void {
    const message = `${this.name} ${problem}.`;
    if (!this.errors.some((error) => error.message === message)) {
      this.errors.push({ message, path: this.path });
    }
  }

  expected(what: string): void {
    if (this.value === undefined) this.required();
    else this.fail(`is ${describe(this.value, this.path)}, and ${this.reader} needs ${what}`);
  }
}

const emptyMapping: Mapping = new Map();

function describe(value: Value, path: Path): string {
  if (value === null) return 'empty';
  if (isList(value)) return 'a list';
  if (isMapping(value)) return 'a mapping';
  if (isSecretValue(path, value)) return 'a single value';
  return typeof value === 'string' ? `the text ${JSON.stringify(value)}` : pythonStr(value);
}
