import type { PillarKey } from '../../../../spec/pillar-key';
import type { Path } from '../../../../yaml/value';

export interface KubeletFlag {
  /** As written, without the dashes. The kubelet takes `_` for `-`. */
  readonly name: string;
  /** Undefined for a flag that is written without `=`. */
  readonly value?: string;
  /** The pillar key that decides the flag. None where the formula fixes it. */
  readonly path?: Path;
  /** That key is not set, so the formula's default applies. */
  readonly isDefault?: boolean;
}

/** A flag whose value is a pillar key's. */
export function flagFrom(name: string, key: PillarKey): KubeletFlag {
  return flagBecause(name, key.text(), key);
}

/** A flag that a pillar key switches on. */
export function flagBecause(name: string, value: string, key: PillarKey): KubeletFlag {
  return { name, value, path: key.path, isDefault: key.isDefault };
}

export function flagText({ name, value }: KubeletFlag): string {
  return value === undefined ? `--${name}` : `--${name}=${value}`;
}

export function canonicalName(flag: KubeletFlag): string {
  return flag.name.replaceAll('_', '-');
}
