import type { FormSetting } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { requireRange } from '../../../edit/networks/require-range';
import type { Project } from '../../../project/project';
import type { Input } from '../../../spec/input';
import { type RoleKey, roleKey } from '../../../spec/setting';
import { podAddressesNeeded } from '../../cluster-options';
import { type EngineInUse, enginesIn } from '../engines-in-use';
import { clusterSample } from './kubelet-samples';

/** An engine's key on every kubelet node. `steps` are joined by colons. */
export function onPool({ under }: EngineInUse, steps: string): RoleKey {
  return roleKey('kubernetes', 'kubernetes:pool:network', ...under, ...steps.split(':'));
}

export function onMaster({ under }: EngineInUse, steps: string): RoleKey {
  return roleKey('control', 'kubernetes:master:network', ...under, ...steps.split(':'));
}

export function onAddon(steps: string, role: RoleKey['role'] = 'control'): RoleKey {
  return roleKey(role, 'kubernetes:common:addons', ...steps.split(':'));
}

/** The maker of one kind of setting, so that a form can give each in a line. */
export function settingOf(input: Input, details?: Partial<FormSetting>) {
  return (id: string, label: string, keys: RoleKey | RoleKey[], help?: string): FormSetting => {
    return { id, label, help, input, keys: [keys].flat(), ...details };
  };
}

export const imageSetting = settingOf(
  { kind: 'text', format: 'image' },
  { placeholder: 'the formula’s default' },
);
export const mtuSetting = settingOf({ kind: 'integer', min: 576, max: 9216 });
export const subnetSetting = settingOf({ kind: 'text', format: 'subnet' });

export function requirePodRange(project: Project, text: string): void {
  const count = project.nodes.filter(({ role }) => role === 'control' || role === 'compute').length;
  const engine = enginesIn(clusterSample(project)?.parameters)[0]?.engine ?? 'calico';
  requireRange(project, 'pod range', text, podAddressesNeeded(count, engine));
}

export function podRangeSetting(key: RoleKey, help: string): FormSetting {
  return {
    ...subnetSetting('pod-range', 'Pod range', key, help),
    deliberate: true,
    write(draft, scope, range) {
      requirePodRange(draft.project, String(range));
      writeField(draft, scope, [key], String(range));
    },
  };
}
