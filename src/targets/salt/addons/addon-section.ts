import type { FormSetting, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { keyAt } from '../../../spec/describe-key';
import { type RoleKey, type Row, rowsIn, type Setting, settingOf } from '../../../spec/setting';
import { isTruthy } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { pillarKeys } from '../keys/pillar-keys';

/** The rows directly under a key. */
export function rowsUnder({ path }: RoleKey): Row[] {
  return rowsIn(keyAt(pillarKeys, path)?.children, path).filter((row) => row.path.length === path.length + 1);
}

/** Their fields, but for the rows that name a section: those stand elsewhere. */
export function settingsUnder(key: RoleKey): Setting[] {
  return rowsUnder(key).flatMap((row) => (row.section ? [] : settingOf(row, [{ ...key, path: row.path }])));
}

interface Behaviour {
  /** Where turning it on or off takes more than its switch. */
  readonly write?: FormSetting['write'];
  /** In place of those of its rows. */
  readonly settings?: readonly FormSetting[];
}

/** The card of the add-on at this key: its switch, and its other fields while it is on. */
export function addonSections(
  pillar: Value,
  key: RoleKey,
  { write, settings = settingsUnder(key) }: Behaviour = {},
): Section[] {
  const row = rowsUnder(key).find(({ path }) => path.at(-1) === 'enabled');
  if (row?.section === undefined) return [];
  const keys = [{ ...key, path: row.path }];
  const toggle: FormSetting = {
    ...settingOf(row, keys),
    write,
    reset(draft, scope) {
      write?.(draft, scope, isTruthy(readField(draft.project, scope, keys).inherited));
      resetField(draft, scope, keys);
    },
  };
  const isOn = isTruthy(dig(pillar, ...row.path));
  return [
    { id: `${toggle.id}-section`, title: row.section, settings: isOn ? [toggle, ...settings] : [toggle] },
  ];
}
