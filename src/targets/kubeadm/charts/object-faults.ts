import { walk } from '../../../edit/sources';
import { keyName } from '../../../findings/wording';
import { entryPaths } from '../../../spec/sourced';
import { entriesOf, textOf } from '../../../yaml/plain';
import { passwordInUrl } from '../../../yaml/secret-keys';
import { dig, isList, isMapping, type Path, type Value } from '../../../yaml/value';
import { chartPath, manifestPath } from './chart-entries';

const objectFields: readonly Path[] = [['apiVersion'], ['kind'], ['metadata', 'name']];

/** What a manifest's object needs and lacks, such as `metadata.name`. */
export function lackingFields(object: Value): string[] {
  const items = dig(object, 'items');
  const isBundle = isList(items) && dig(object, 'kind') === 'List';
  const lacking = objectFields.slice(0, isBundle ? 2 : undefined).filter((path) => {
    const value = dig(object, ...path);
    return typeof value !== 'string' || value === '';
  });
  return [
    ...new Set([...lacking.map((path) => path.join('.')), ...(isBundle ? items.flatMap(lackingFields) : [])]),
  ];
}

// In charts, a bare `secret` or `secretKey` is more often the name of one, so those are let through.
const secretName =
  /(password|passwd|passphrase|token|psk|(client|api)[-_]?secret|(api|private|encryption|secret[-_]?access)[-_]?key)$/i;
const pointsElsewhere = /^(existing|use[A-Z])|secretKeys$|SecretKeyMapping$|(Ref|From)$/;
/** A template, a variable or a file, from which the secret is to come. */
const placeholder = /^(\{\{|\$[({_]|\$[A-Z]|\/[\w.-]+\/|(true|false)$)/;

function isSecretText(name: string, value: Value | undefined): boolean {
  const text = typeof value === 'boolean' ? undefined : textOf(value);
  return secretName.test(name) && Boolean(text) && !placeholder.test(text ?? '');
}

/** Where a chart's values or a manifest spell a secret out. */
export function secretPaths(whole: Value | undefined): Path[] {
  const found = new Map<string, Path>();
  const add = (...path: Path): void => void found.set(path.join(':'), path);
  walk(whole, [], (value, path) => {
    const name = String(path.at(-1) ?? '');
    if (found.has(path.join(':')) || pointsElsewhere.test(name)) return false;
    if (isMapping(value)) {
      const isSecret = value.get('kind') === 'Secret';
      for (const part of ['data', 'stringData'])
        if (isSecret && entriesOf(value.get(part)).length > 0) add(...path, part);
      if (isSecretText(textOf(value.get('name')) ?? '', value.get('value'))) add(...path, 'value');
    }
    const embedsOne =
      typeof value === 'string' && (value.includes('PRIVATE KEY-----') || value.search(passwordInUrl) >= 0);
    if (embedsOne || isSecretText(name, value)) add(...path);
    return true;
  });
  return [...found.values()];
}

export const secretAdvice = 'Create the Secret in the cluster yourself, and give only its name here.';

export const secretRule = 'secret-in-add-on';

/** Each secret in a pillar's charts and manifests. */
export function addOnSecrets(pillar: Value): { message: string; path: Path }[] {
  const values = entryPaths(pillar, chartPath()).map((chart) => [...chart, 'values']);
  return [...values, ...entryPaths(pillar, manifestPath())]
    .flatMap((whole) => secretPaths(dig(pillar, ...whole)).map((steps) => [...whole, ...steps]))
    .map((path) => ({
      message: `${keyName(path)} holds a secret, which would be in the model and its download. ${secretAdvice}`,
      path,
    }));
}
