import { type Reading, wordOf } from '../render/reading';
import { type FixedSetting, fixedSettings } from './fixed-settings';

const plainValue = /^[\w.,:/[\]-]*$/;

/** What a machine notes when it joins, and each later run compares. */
export function fixedValues(reading: Reading, of: FixedSetting['of']): Record<string, string> {
  const values = fixedSettings
    .filter((setting) => setting.of === of)
    .map(({ id, field, read }): [string, string] => {
      // These are only compared, so it is enough that Ansible finds no braces in them.
      if (field === undefined) return [id, encodeURI(read(reading))];
      const key = reading.key(`kubeadm:cluster:${field.replaceAll('.', ':')}`);
      return [id, wordOf(key.withValue(read(reading)), plainValue)];
    });
  // A cluster that has no engine may get one.
  return Object.fromEntries(values.filter(([id, value]) => id !== 'engine' || value !== ''));
}

export const fixedLabels = Object.fromEntries(fixedSettings.map(({ id, label }) => [id, label]));
