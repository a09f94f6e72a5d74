import type { Change, Draft } from '../../../edit/draft';
import { newSecret } from '../../../edit/new-secret';
import { Refusal } from '../../../edit/outcome';
import { walk } from '../../../edit/sources';
import { textOf } from '../../../yaml/plain';
import { passwordInUrl } from '../../../yaml/secret-keys';
import {
  distinctPillars,
  findSecrets,
  foreignCredential,
  secretName,
  secretsAmong,
  secretsInUse,
  type UsedSecret,
} from './find-secrets';
import { hashPassword } from './hash-password';

const isShadowHash = ({ name, value }: UsedSecret): boolean =>
  name.endsWith('_hash') && (/^\\?\$[156]\$/.test(value) || name === 'salt_api_password_hash');
const isOtherHash = (secret: UsedSecret): boolean =>
  !isShadowHash(secret) && (/_hash$|^linux:system:user:/.test(secret.name) || /^\$\w+\$/.test(secret.value));

/** Why a random text cannot replace a secret. The first that applies is told. */
const obstacles: [reason: string, applies: (secret: UsedSecret, all: UsedSecret[]) => boolean][] = [
  ['they are encrypted', ({ value }) => /BEGIN PGP MESSAGE|^ENC\[/.test(value)],
  [
    'they are keys in a format of their own',
    ({ name, value }) => /(private|encryption)_key/.test(name) || value.trim().includes('\n'),
  ],
  [
    'another system checks them',
    ({ name, value }) => foreignCredential.test(name) || value.search(passwordInUrl) >= 0,
  ],
  ['programs may expect the very word', ({ value }) => /^(none|guest)$/i.test(value)],
  [
    'they are hashes, or must match one',
    (secret, all) =>
      isOtherHash(secret) || all.some((other) => other.name === `${secret.name}_hash` && isOtherHash(other)),
  ],
  ['no class of this cluster can override them', ({ target }) => !target],
];

/** A new value for each secret. Those that had to agree still do. */
function valueSource(secrets: readonly UsedSecret[]): (secret: UsedSecret) => string {
  const made = new Map<string, string>();
  return ({ name, value }) => {
    // A parameter's value that is spelt out again elsewhere follows that parameter.
    const twins = new Set(
      secrets.flatMap((each) => (each.value === value && !each.name.includes(':') ? each.name : [])),
    );
    const key = JSON.stringify([value, name.includes(':') ? twins.size === 1 && [...twins][0] : name]);
    if (!made.has(key)) made.set(key, newSecret());
    return made.get(key) ?? '';
  };
}

/** Looks at the result: whatever in a pillar still is or holds an old secret. */
function leftovers(draft: Draft, old: readonly UsedSecret[], before: ReadonlySet<string>): string[] {
  // A plain word such as `password` turns up in other texts by chance.
  const telling = old
    .map(({ value }) => value)
    .filter((value) => value.length >= 8 && /[^a-z_-]/.test(value));
  return distinctPillars(draft.project).flatMap(({ parameters }) => {
    const paths = secretsAmong(parameters).flatMap(([path, value]) => (before.has(value) ? [path] : []));
    walk(parameters, [], (value, path) => {
      if (telling.some((secret) => textOf(value)?.includes(secret))) paths.push(path);
    });
    return paths.map(secretName);
  });
}

function replaceAll(draft: Draft): void {
  const { project } = draft;
  const all = secretsInUse(project);
  const kept = new Map<string, Set<string>>();
  const keep = (reason: string, name: string): unknown =>
    kept.set(reason, (kept.get(reason) ?? new Set()).add(name));
  const before = new Set(
    distinctPillars(project).flatMap(({ parameters }) => secretsAmong(parameters).map(([, value]) => value)),
  );
  const secrets = all.filter((secret) => {
    const [reason] = obstacles.find(([, applies]) => applies(secret, all)) ?? [];
    if (reason === undefined) return true;
    keep(reason, secret.name);
    before.delete(secret.value);
    return false;
  });

  const valueFor = valueSource(secrets);
  for (const secret of secrets) {
    if (!secret.target) continue;
    const { file, path } = secret.target;
    if (!isShadowHash(secret)) {
      draft.edit(file, { set: path, value: valueFor(secret) });
      continue;
    }
    const name = secret.name.replace(/_hash$/, '');
    const plain = secrets.filter((each) => each.name === name);
    const password = valueFor(plain.find((each) => each.target?.file === file) ?? plain[0] ?? secret);
    draft.edit(file, { set: path, value: hashPassword(password, newSecret().slice(0, 16)) });
    // Nobody could sign in with the hash alone.
    const key = String(path.at(-1));
    if (plain.length === 0)
      draft.edit(file, {
        set: [...path.slice(0, -1), key.replace(/_hash$/, '')],
        value: password,
        after: key,
      });
  }

  const told = new Set([...kept.values()].flatMap((names) => [...names]));
  for (const name of leftovers(draft, secrets, before))
    if (!told.has(name)) keep('they are put together in a way that the editor cannot follow', name);
  for (const [reason, names] of kept)
    draft.note(`These keep their old secrets, because ${reason}: ${[...names].join(', ')}.`);
  if (project.missingLayers.length > 0)
    draft.note(
      'Secrets that the missing system or service layer sets are not replaced. Add the layers, then use Regenerate all.',
    );
}

/** In each class that spells it out, since one that two define must stay the same in both. */
export function setSecret(draft: Draft, name: string, value: string): void {
  const secrets = findSecrets(draft.project).filter((secret) => secret.name === name);
  if (secrets.length === 0)
    throw new Refusal(`The cluster's own classes do not spell out a secret named ${name}.`);
  for (const { place } of secrets) draft.edit(place.file, { set: ['parameters', '_param', name], value });
}

/** Gives the named parameters new values, or without names every secret, and tells which keep theirs. */
export const regenerateSecrets: Change<{ readonly names?: readonly string[] }> = (draft, { names }) => {
  if (!names) replaceAll(draft);
  for (const name of names ?? []) setSecret(draft, name, newSecret());
  return names?.length === 1 ? `Regenerate ${names[0]}` : 'Regenerate secrets';
};
