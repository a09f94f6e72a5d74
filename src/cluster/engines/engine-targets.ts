import { type Setting, type Target, target } from '../fields/setting';
import type { EngineInUse } from './detect-engine';

/** An engine's key on every kubelet node. `steps` are joined by colons. */
export function onPool({ under }: EngineInUse, steps: string): Target {
  return target('kubernetes', 'kubernetes:pool:network', ...under, ...steps.split(':'));
}

export function onMaster({ under }: EngineInUse, steps: string): Target {
  return target('control', 'kubernetes:master:network', ...under, ...steps.split(':'));
}

export function onAddon(steps: string, role: Target['role'] = 'control'): Target {
  return target(role, 'kubernetes:common:addons', ...steps.split(':'));
}

export function imageSetting(id: string, label: string, key: Target, help?: string): Setting {
  return {
    id,
    label,
    help,
    targets: [key],
    input: { kind: 'text', format: 'image' },
    placeholder: 'the formula’s default',
  };
}

export function podRangeSetting(key: Target, help: string): Setting {
  return {
    id: 'pod-range',
    label: 'Pod range',
    help,
    targets: [key],
    input: { kind: 'text', format: 'subnet' },
    deliberate: true,
  };
}
