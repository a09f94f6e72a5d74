import type { Action, FormSetting } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Key } from '../../../spec/key';
import { type RoleKey, roleKey, settingAt } from '../../../spec/setting';
import type { Value } from '../../../yaml/value';
import { kubeadmPillarKeys } from '../keys/pillar-keys';

/** A key under `kubeadm`, such as `endpoint:port`. Further steps may hold a colon. */
export function keysAt(name: string, ...steps: string[]): RoleKey[] {
  return [roleKey('kubernetes', `kubeadm:${name}`, ...steps)];
}

export function valueIn(project: Project, scope: Scope, name: string, ...steps: string[]): Value | undefined {
  return readField(project, scope, keysAt(name, ...steps)).value ?? undefined;
}

/** The field of a key under `kubeadm`. Upstream's keys have no label, so `details` completes their rows. */
export function fieldAt(name: string, details: Partial<Key> = {}, ...steps: string[]): FormSetting {
  const id = [name, ...steps].join(':');
  return settingAt(kubeadmPillarKeys, keysAt(name, ...steps), undefined, { ...details, id });
}

/** The button that takes a named entry out of its mapping. */
export function removal(noun: string, name: string, scope: Scope, keys: readonly RoleKey[]): Action {
  return {
    id: `remove-${noun}:${name}`,
    label: `Remove ${noun}`,
    icon: 'remove',
    run(draft) {
      unsetField(draft, scope, keys);
      return `Remove the ${noun} ${name}`;
    },
  };
}
