import type { FormSetting, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import type { RoleKey } from '../../../spec/setting';
import { isTruthy } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';

interface Addon {
  readonly id: string;
  readonly title: string;
  readonly help: string;
  /** The key that turns it on. */
  readonly enabled: RoleKey;
  /** Where turning it on or off takes more than that key. */
  readonly write?: FormSetting['write'];
  /** Shown while it is on. */
  readonly settings: readonly FormSetting[];
}

export function addonSection(pillar: Value, { id, title, help, enabled, write, settings }: Addon): Section {
  const isOn = isTruthy(dig(pillar, ...enabled.path) ?? false);
  const toggle: FormSetting = {
    id,
    label: `Run ${title}`,
    help,
    keys: [enabled],
    input: { kind: 'switch' },
    fallback: false,
    write,
    reset(draft, scope) {
      write?.(draft, scope, isTruthy(readField(draft.project, scope, [enabled]).inherited ?? false));
      resetField(draft, scope, [enabled]);
    },
  };
  return { id: `${id}-section`, title, settings: isOn ? [toggle, ...settings] : [toggle] };
}
