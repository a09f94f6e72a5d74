import type { Form, FormSetting } from '../../../edit/fields/form';
import type { Project } from '../../../project/project';
import { blockPrefixOf, type Engine } from '../../../spec/engine';
import { cidr, text } from '../../../spec/key';
import { type Row, settingOf } from '../../../spec/setting';
import { Reading } from '../render/reading';
import { installedEngines, podRangePath } from './chart-entries';
import { chartField, onAllNodes } from './chart-fields';
import { firstPillar } from './cluster-nodes';
import { deviceMtu, encapsulationOf, encapsulationsFor } from './pod-network';
import { rangeFields, rangesOf } from './range-fields';

const proxyMode: Row = {
  ...text('How nodes forward traffic for Services. nftables suits many Services.'),
  path: ['kubeadm', 'proxy', 'mode'],
  id: 'proxy-mode',
  label: 'kube-proxy’s mode',
  choiceLabels: { iptables: 'iptables', nftables: 'nftables', ipvs: 'ipvs, deprecated since 1.35' },
  required: true,
  default: 'iptables',
};

function podRangeFields(project: Project, engine: Engine): FormSetting[] {
  const block = blockPrefixOf(engine, rangesOf(project, 'pod')[0]?.includes(':') ? 6 : 4);
  const help = `Nodes take blocks of /${block} from it. It cannot change once the cluster runs.`;
  const row = { ...cidr(help), path: podRangePath, id: 'pod-range', label: 'Pod range' };
  return rangeFields(
    project,
    'pod',
    settingOf({ ...row, required: true, deliberate: true }, onAllNodes(podRangePath)),
  );
}

export const kubeadmEngineForm: Form = (project) => {
  const reading = new Reading(firstPillar(project));
  const [part] = installedEngines(reading.pillar);
  if (!part) return [];
  const { id, label } = part.engine;
  const { overhead = 0, hasFixedMtu } = encapsulationOf(part, reading) ?? {};
  const link = Number(deviceMtu(reading).value);
  const mtu: FormSetting = {
    ...chartField(id, 'mtu'),
    placeholder: String(link - overhead),
    help: `Left empty, it follows the interface’s ${link}${overhead ? `, less ${overhead} for the encapsulation` : ''}.`,
  };
  const encapsulation = chartField(id, 'encapsulation');
  const choices = [...encapsulationsFor(part, reading)].map(([value, way]) => ({ value, label: way.label }));
  return [
    {
      id: 'pod-network',
      title: 'Pod network',
      settings: [
        ...podRangeFields(project, part.engine),
        {
          ...encapsulation,
          input: { kind: 'choice', choices },
          optional: false,
          fallback: encapsulation.placeholder,
        },
        ...(hasFixedMtu ? [] : [mtu]),
        { ...settingOf(proxyMode, onAllNodes(proxyMode.path)), fallback: 'iptables' },
      ],
    },
    {
      id: 'engine-chart',
      title: `${label}’s Helm chart`,
      settings: ['repository', 'version', 'values'].map((step) => chartField(id, step)),
    },
  ];
};
