import type { Path } from './value';

export const secretMask = '••••••••';

const secretName =
  /(?:^|[-_.:])(?:(?:\w*pas+w(?:or)?d|pass|passphrase|token|secret|psk)(?:_hash)?|(?:private|secret|api|access|encryption)[-_]key|wireless:key|(?<!.)tokens?:[^:]+)(?:_generated)?$/i;

export const passwordInUrl = /(?<=:\/\/[^\s/:@]*:)[^\s/@${}]+(?=@)/g;

/** A quick test that spares most texts the slower ones. */
export const mentionsSecrets = /pas[sw]|token|secret|psk|[-_]key|wireless|:\/\//i;

/** Whether a key's value is masked. It goes by the name, so that it serves any formula. */
export function isSecretKey(path: Path): boolean {
  if (!path.some((step) => typeof step === 'string' && mentionsSecrets.test(step))) return false;
  const keys = path.filter((step) => typeof step === 'string').map((key) => key.replace(/^[~=]/, ''));
  return secretName.test(keys.slice(-2).join(':'));
}
