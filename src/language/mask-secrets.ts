import { textOf } from '../yaml/plain';
import { pythonStr } from '../yaml/python';
import { isSecretKey, passwordInUrl, secretMask } from '../yaml/secret-keys';
import { isList, isMapping, type Path, type Value } from '../yaml/value';

// A shorter secret, such as "admin", would turn up in too many places that have nothing to do with it.
const shortestEmbedded = 6;

/** The text of a scalar that stands under a secret's key. */
function secretAt(path: Path, value: Value): string | undefined {
  const text = typeof value !== 'boolean' && isSecretKey(path) ? textOf(value) : undefined;
  return text && !/^\$\{.*\}$/.test(text) ? text : undefined;
}

const secretsBelow = new WeakMap<object, readonly string[]>();

function collectSecrets(value: Value, path: Path, secrets: string[]): string[] {
  if (isList(value)) {
    for (const item of value) collectSecrets(item, path, secrets);
  } else if (isMapping(value)) {
    const found: string[] = [];
    const known = secretsBelow.get(value);
    if (!known)
      value.forEach((item, key) => collectSecrets(item, [path.at(-1) ?? '', pythonStr(key)], found));
    secretsBelow.set(value, known ?? found);
    secrets.push(...(known ?? found));
  } else {
    const secret = secretAt(path, value);
    if (secret !== undefined) secrets.push(secret);
  }
  return secrets;
}

/** Hides the secrets of some pillars: under their own keys, and wherever their text turns up. */
export class SecretMask {
  /** Whether anything given to it so far held a secret. */
  hasFoundAny = false;
  private readonly pattern: RegExp;

  constructor(
    pillars: readonly Value[],
    private readonly isRevealed = false,
  ) {
    const secrets = new Set(pillars.flatMap((pillar) => collectSecrets(pillar, [], [])));
    const sought = [...secrets]
      .filter((secret) => secret.length >= shortestEmbedded)
      .sort((a, b) => b.length - a.length)
      .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.pattern = new RegExp([...sought, passwordInUrl.source].join('|'), 'g');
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
