import type { Form } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { requireRange } from '../../../edit/networks/require-range';
import { clusterSample } from '../../../edit/sources';
import type { EngineScreen, SaltEngineUse } from '../../../engines/salt-part';
import type { Project } from '../../../project/project';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { keyAt } from '../../../spec/describe-key';
import { podAddressesNeeded } from '../../../spec/engine';
import { roleKey, settingOf } from '../../../spec/setting';
import { kubeletCount } from '../../engine-choice';
import { enginesIn } from '../engines-in-use';
import { onAddon } from '../keys/addon-keys';
import { nicChoice } from './engine-device';

/** The steps from `network` to a key, in the layout that the model has. */
function stepsTo(steps: string, { part, under }: SaltEngineUse): string[] {
  const oldImage = under.length === 0 ? part.flat?.images[steps] : undefined;
  return oldImage ? [oldImage, 'image'] : [...under, ...steps.split(':')];
}

function screenOf(project: Project, node: ResolvedNode, use: SaltEngineUse): EngineScreen {
  const field: EngineScreen['field'] = (keys, details) => {
    const all = [keys].flat();
    const path = all[0]?.path ?? [];
    const key = keyAt(project.target.keys, path);
    // A key that is no row has its label among the details.
    const row = { type: 'text', help: '', label: '', required: !key?.label, ...key, path } as const;
    return { ...settingOf(row, all), ...details };
  };
  return {
    node,
    use,
    field,
    onPool: (steps) => roleKey('kubernetes', 'kubernetes:pool:network', ...stepsTo(steps, use)),
    onMaster: (steps) => roleKey('control', 'kubernetes:master:network', ...stepsTo(steps, use)),
    onAddon,
    imageField: (key, details) =>
      field(key, {
        input: { kind: 'text', format: 'image' },
        placeholder: 'the formula’s default',
        ...details,
      }),
    podRangeField: (key, { write, ...details }) => ({
      id: 'pod-range',
      label: 'Pod range',
      input: { kind: 'text', format: 'subnet' },
      keys: [key],
      deliberate: true,
      ...details,
      write(draft, scope, value) {
        const range = value as string;
        requireRange(
          draft.project,
          'pod range',
          range,
          podAddressesNeeded(kubeletCount(project), use.engine),
        );
        if (write) write(draft, scope, range);
        else writeField(draft, scope, [key], range);
      },
    }),
    nicChoice: nicChoice(node.parameters, use),
  };
}

export const engineForm: Form = (project) => {
  const node = clusterSample(project);
  const [use] = enginesIn(node?.parameters);
  return node && use ? use.part.form(screenOf(project, node, use)) : [];
};
