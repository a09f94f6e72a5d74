import { patchOf } from '../reclass/patched-map';
import { literalPattern } from '../yaml/literal-pattern';
import { entriesOf, textOf } from '../yaml/plain';
import { pythonStr } from '../yaml/python';
import { isSecretKey, passwordInUrl, secretMask } from '../yaml/secret-keys';
import { isList, isMapping, type Mapping, type Path, type Value } from '../yaml/value';

// A shorter secret, such as "admin", would turn up in too many places that have nothing to do with it.
const shortestEmbedded = 6;
/** Of a secret of many lines, each of which a file may indent. */
const shortestLine = 16;

/** A value that a text gives to a secret's name, as in a flag. */
const assignedSecret = /(?<=(?:[Pp]assword|[Tt]oken|[Ss]ecret|PASSWORD|TOKEN|SECRET)=["']?)[^\s"',&•${}]+/;

/** Helm's values spell their keys in camel case. */
const inWords = (step: string | number): string | number =>
  typeof step === 'string' ? step.replace(/(?<=[a-z\d])[A-Z]/g, '_$&') : step;

/** The text of a scalar that stands under a secret's key, or is a private key. */
function secretAt(path: Path, value: Value): string | undefined {
  const text = typeof value === 'boolean' ? undefined : textOf(value);
  if (!text || /^\$\{.*\}$/.test(text)) return undefined;
  const isNamed =
    isSecretKey(path) || (/[a-z\d][A-Z]/.test(String(path.at(-1))) && isSecretKey(path.map(inWords)));
  return isNamed || text.includes('PRIVATE KEY-----') ? text : undefined;
}

/** Patterns for a secret as files spell it. A short one is sought only as the whole value of its key. */
function spellings(key: string | number | undefined, secret: string): string[] {
  const quoted = [secret, JSON.stringify(secret).slice(1, -1), secret.replaceAll("'", "''")];
  if (secret.length < shortestEmbedded)
    return quoted.map(
      (text) => `(?<=${literalPattern(String(key))}"?: ["']?)${literalPattern(text)}(?=["']?,?$)`,
    );
  const lines = secret.split('\n').map((line) => line.trim());
  return [...quoted, ...lines.filter((line) => line.length >= shortestLine)].map(literalPattern);
}

/** What Kubernetes' objects keep secret under keys of any name: a Secret's data, and a variable's value. */
function heldSecrets(object: Mapping): [key: string, value: Value][] {
  if (object.get('kind') === 'Secret')
    return ['data', 'stringData'].flatMap((key) => entriesOf(object.get(key)));
  const [name, value] = [object.get('name'), object.get('value')];
  return typeof name === 'string' && value !== undefined && secretAt([name], value) ? [['value', value]] : [];
}

const secretsBelow = new WeakMap<object, readonly string[]>();

function collectSecrets(value: Value, path: Path, patterns: string[]): string[] {
  if (isList(value)) {
    for (const item of value) collectSecrets(item, path, patterns);
  } else if (isMapping(value)) {
    const known = secretsBelow.get(value);
    const found = known
      ? []
      : heldSecrets(value).flatMap(([key, item]) => (item ? spellings(key, pythonStr(item)) : []));
    if (!known) {
      // A node's parameters are a small patch on shared ones, which are gone through once.
      const [shared, own] = patchOf(value);
      if (shared !== value) collectSecrets(shared, path, found);
      const entries = shared === value ? value : own;
      entries.forEach((item, key) => collectSecrets(item, [path.at(-1) ?? '', pythonStr(key)], found));
    }
    secretsBelow.set(value, known ?? found);
    for (const pattern of known ?? found) patterns.push(pattern);
  } else {
    const secret = secretAt(path, value);
    if (secret !== undefined) patterns.push(...new Set(spellings(path.at(-1), secret)));
  }
  return patterns;
}

/** Hides the secrets of some pillars: under their own keys, and wherever their text turns up. */
export class SecretMask {
  /** Whether anything given to it so far held a secret. */
  hasFoundAny = false;
  private readonly pattern: RegExp;

  constructor(
    pillars: readonly Value[],
    readonly isRevealed = false,
  ) {
    const patterns = new Set(pillars.flatMap((pillar) => collectSecrets(pillar, [], [])));
    const sought = [...patterns].sort((a, b) => b.length - a.length);
    this.pattern = new RegExp([...sought, passwordInUrl.source, assignedSecret.source].join('|'), 'gm');
  }

  /** Every line keeps its number. */
  text(text: string): string {
    return text.replace(this.pattern, (secret) => this.hide(secret, secret.replace(/.+/g, secretMask)));
  }

  value(value: Value, path: Path): Value {
    if (isList(value)) return value.map((item) => this.value(item, path));
    if (isMapping(value)) {
      const parent = path.slice(-1);
      return new Map(
        Array.from(value, ([key, item]) => [key, this.value(item, [...parent, pythonStr(key)])]),
      );
    }
    if (secretAt(path, value) !== undefined) return this.hide(value, secretMask);
    return typeof value === 'string' ? this.text(value) : value;
  }

  private hide<T>(secret: T, masked: T): T {
    this.hasFoundAny = true;
    return this.isRevealed ? secret : masked;
  }
}
