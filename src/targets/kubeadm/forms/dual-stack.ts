import { type Action, type Question, textQuestion } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { removeLayer, writeField } from '../../../edit/fields/write-field';
import { paramReference } from '../../../edit/sources';
import { addressParam, ipv6Side } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import { typedText } from '../../../spec/input';
import { wholeCluster } from '../../../spec/setting';
import { completeOptions } from '../../cluster-options';
import { addIpv6Side, removeWithLines } from '../../linux/network/ipv6-side';
import { keepIpv4Range, rangesOf, setRange } from '../charts/range-fields';
import { keysAt } from './field-at';

function question(id: string, label: string, help: string, initial: string): Question {
  return { ...textQuestion(id, label, 'subnet', help), initial };
}

const backToIpv4: Action = {
  id: 'single-stack',
  label: 'Back to IPv4 only',
  icon: 'remove',
  confirm: 'Pods, Services and the control network lose IPv6. Do this before you deploy the cluster.',
  run(draft) {
    for (const kind of ['pod', 'service'] as const) keepIpv4Range(draft, kind);
    for (const layer of readField(draft.project, wholeCluster, keysAt('node:address6')).layers)
      removeLayer(draft, layer);
    removeWithLines(draft, ipv6Side('control'));
    return 'Take the cluster back to IPv4 only';
  },
};

/** From IPv4 to both families, and back. */
export function dualStackActions(project: Project): Action[] {
  const side = ipv6Side('control');
  const hasSide = networksOf(project).some(({ name }) => name === side);
  if ([...rangesOf(project, 'pod'), ...rangesOf(project, 'service')].some((range) => range.includes(':')))
    return hasSide ? [backToIpv4] : [];
  const usual = completeOptions();
  const hosts = question(
    'hosts',
    'Control network',
    'Each node gets an address in it.',
    usual.controlNetwork6,
  );
  return [
    {
      id: 'dual-stack',
      label: 'Make dual-stack',
      icon: 'add',
      confirm: 'Nodes, pods and Services get IPv6 as well. Do this before you deploy the cluster.',
      questions: [
        ...(hasSide ? [] : [hosts]),
        question('pod', 'Pod range', 'Each node takes a /64 of it.', usual.podRange6),
        question('service', 'Service range', 'A /108 or smaller.', usual.serviceRange6),
      ],
      run(draft, answers) {
        if (!hasSide) addIpv6Side(draft, 'control', typedText(answers.hosts));
        for (const kind of ['pod', 'service'] as const) setRange(draft, kind, 1, typedText(answers[kind]));
        writeField(draft, wholeCluster, keysAt('node:address6'), paramReference(addressParam(side)));
        return 'Make the cluster dual-stack';
      },
    },
  ];
}
