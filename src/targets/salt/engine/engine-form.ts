import type { Form } from '../../../edit/fields/form';
import type { Section } from '../../../edit/fields/form';
import { calicoSections } from '../../../engines/calico/salt/form';
import { openContrailSections } from '../../../engines/opencontrail/salt/form';
import type { Project } from '../../../project/project';
import type { EngineId } from '../../../spec/engine';
import { type EngineInUse, enginesIn } from '../engines-in-use';
import { imageSetting, onAddon, onMaster, podRangeSetting } from './engine-targets';
import { clusterSample } from './kubelet-samples';

function flannelSection(use: EngineInUse): Section {
  return {
    id: 'flannel',
    title: 'Flannel',
    settings: [
      podRangeSetting(onMaster(use, 'private_ip_range'), 'Each node takes a /24 of it for its pods.'),
      imageSetting('flannel-image', 'Image', onAddon('flannel:image')),
      {
        id: 'flannel-interface',
        label: 'Interface',
        help: 'The device that carries the overlay. It must have this name on every node.',
        keys: [onMaster(use, 'flanneld_options:iface')],
        input: { kind: 'text', format: 'interface' },
        optional: true,
        placeholder: 'that of the default route',
      },
    ],
  };
}

/** The engines that the cluster turns on, or undefined where it has no Kubernetes node. */
export function enginesInUse(project: Project): EngineId[] | undefined {
  const node = clusterSample(project);
  return node && enginesIn(node.parameters).map(({ engine }) => engine);
}

export const engineForm: Form = (project) => {
  const node = clusterSample(project);
  const [use] = enginesIn(node?.parameters);
  if (!node || !use) return [];
  if (use.engine === 'calico') return calicoSections(node, use);
  return use.engine === 'flannel' ? [flannelSection(use)] : openContrailSections(node, use);
};
