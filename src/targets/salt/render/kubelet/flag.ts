import type { PillarKey } from '../../../../spec/pillar-key';
import type { Flag } from '../../../programs/flag-refusals';

/** It has no path where the formula fixes it. */
export interface KubeletFlag extends Flag {
  /** Its key is not set, so the formula's default applies. */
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

/** What the formula puts on control nodes that take no pods. */
export const controlTaint = 'node-role.kubernetes.io/master=:NoSchedule';
