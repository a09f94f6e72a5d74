import { requireRange } from '../addresses/require-range';
import { type Setting, type Target, target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import type { Project } from '../project';
import { podAddressesNeeded } from '../scaffold/options';
import { type EngineInUse, enginesIn } from './detect-engine';
import { clusterSample } from './kubelet-samples';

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

export function requirePodRange(project: Project, text: string): void {
  const count = project.nodes.filter(({ role }) => role === 'control' || role === 'compute').length;
  const engine = enginesIn(clusterSample(project)?.parameters)[0]?.engine ?? 'calico';
  requireRange(project, 'pod range', text, podAddressesNeeded(count, engine));
}

export function podRangeSetting(key: Target, help: string): Setting {
  return {
    id: 'pod-range',
    label: 'Pod range',
    help,
    targets: [key],
    input: { kind: 'text', format: 'subnet' },
    deliberate: true,
    write(draft, scope, range) {
      requirePodRange(draft.project, String(range));
      writeField(draft, scope, [key], String(range));
    },
  };
}
