import type { Draft } from '../../../edit/draft';
import type { FormSetting } from '../../../edit/fields/form';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { roleKey, settingAt, wholeCluster } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { pillarKeys } from '../keys/pillar-keys';
import { onAddon } from './addon-section';

const builtIn = ['default', 'kube-system', 'kube-public'];

export function createNamespace(draft: Draft, name: string): void {
  if (builtIn.includes(name)) return;
  writeField(draft, wholeCluster, [roleKey('control', 'kubernetes:master:namespace', name, 'enabled')], true);
}

/** Not `enabled: false`: on that the formula deletes the namespace, and fails where there is none. */
export function forgetNamespace(draft: Draft, name: string): void {
  if (!builtIn.includes(name))
    unsetField(draft, wholeCluster, [roleKey('control', 'kubernetes:master:namespace', name)]);
}

export function namespaceSetting(pillar: Value): FormSetting {
  const param = roleKey('kubernetes', '_param:kubernetes_addon_namespace');
  const virtlet = onAddon('virtlet:namespace', 'kubernetes');
  const keys = dig(pillar, ...param.path) === undefined ? [virtlet] : [param, virtlet];
  const current = textOf(dig(pillar, ...(keys[0]?.path ?? [])));
  return {
    ...settingAt(pillarKeys, keys, param.path),
    write: (draft, scope, value) => {
      for (const key of keys) writeField(draft, scope, [key], String(value));
      if (current && current !== 'netchecker') forgetNamespace(draft, current);
      createNamespace(draft, String(value));
    },
  };
}
