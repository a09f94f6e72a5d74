import type { FormSetting } from '../../../edit/fields/form';
import type { Input } from '../../../spec/input';
import { type RoleKey, roleKey } from '../../../spec/setting';

export function onAddon(steps: string, role: RoleKey['role'] = 'control'): RoleKey {
  return roleKey(role, 'kubernetes:common:addons', ...steps.split(':'));
}

/** The maker of one kind of setting, so that a form can give each in a line. */
function settingOf(input: Input, details?: Partial<FormSetting>) {
  return (id: string, label: string, keys: RoleKey | RoleKey[], help?: string): FormSetting => {
    return { id, label, help, input, keys: [keys].flat(), ...details };
  };
}

export const imageSetting = settingOf(
  { kind: 'text', format: 'image' },
  { placeholder: 'the formula’s default' },
);
