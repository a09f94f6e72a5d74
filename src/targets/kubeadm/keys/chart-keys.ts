import { type KubeadmEngine, kubeadmParts } from '../../../engines/kubeadm-parts';
import {
  choice,
  closed,
  flag,
  type Key,
  type Keys,
  labelledChoice,
  list,
  mapping,
  mtu,
  named,
  text,
} from '../../../spec/key';

/** From the loosest to the strictest. */
export const podSecurityLevels = ['privileged', 'baseline', 'restricted'];

export const releaseKeys = {
  enabled: flag('The playbook installs it. Turning it off does not uninstall it.', {
    label: 'Install',
    default: true,
  }),
  repository: text('The URL of the chart’s repository: https://, http:// or oci://.', {
    label: 'Repository',
    format: 'chartRepository',
    required: true,
  }),
  chart: text('The chart’s name in that repository.', {
    label: 'Chart',
    format: 'chartName',
    required: true,
  }),
  version: text('An exact version, so that each run installs the same.', {
    label: 'Chart version',
    format: 'chartVersion',
    required: true,
  }),
  namespace: text('The playbook creates it.', { label: 'Namespace', format: 'namespace', required: true }),
  podSecurity: choice(
    'What pods in that namespace may do. Drivers and host ports need privileged.',
    podSecurityLevels,
    { label: 'Pod Security', placeholder: 'as the cluster' },
  ),
  values: mapping('YAML, as in the chart’s values.yaml. It goes on top of the editor’s own.', {
    label: 'Values',
    placeholder: 'key: value',
    hasOwnRules: true,
  }),
} satisfies Keys;

function engineKey({ engine, encapsulations }: KubeadmEngine): Key {
  const ways = Object.entries(encapsulations);
  return closed(`${engine.name}, the network engine.`, {
    ...releaseKeys,
    encapsulation: labelledChoice(
      'How a pod’s packets travel between nodes.',
      Object.fromEntries(ways.map(([id, { label }]) => [id, label])),
      { label: 'Encapsulation', default: ways[0]?.[0] },
    ),
    mtu: mtu(
      'The largest packet of a pod. Unset, it is the interface’s MTU less the encapsulation’s overhead.',
      {
        label: 'Pod MTU',
        unit: 'bytes',
        fieldRange: [576, 65000],
      },
    ),
  });
}

export const chartKeys: Keys = {
  charts: {
    ...named('Helm releases, by name.', closed('A Helm release.', releaseKeys)),
    children: {
      ...Object.fromEntries([...kubeadmParts].map(([id, part]) => [id, engineKey(part)])),
      metallb: closed('MetalLB, which gives addresses to Services of the type LoadBalancer.', {
        ...releaseKeys,
        addresses: list(
          'Free addresses on a network of the nodes, as 10.20.0.200-10.20.0.250 or 10.20.0.192/27.',
          text('A range of addresses.'),
          { label: 'Address pool', noun: 'range', format: 'addressPool' },
        ),
      }),
    },
  },
  manifests: named(
    'Objects to apply after the charts, by a name of your choice.',
    list(
      'Kubernetes objects. The playbook applies them, and deletes none.',
      mapping('A Kubernetes object.', { hasOwnRules: true }),
      {
        label: 'Objects',
        required: true,
        placeholder: 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: example',
      },
    ),
  ),
};
