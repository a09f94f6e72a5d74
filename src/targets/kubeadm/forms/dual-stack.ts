import { type Action, type Question, textQuestion } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { paramReference } from '../../../edit/sources';
import { addressParam, ipv6Side } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import { typedText } from '../../../spec/input';
import { wholeCluster } from '../../../spec/setting';
import { completeOptions } from '../../cluster-options';
import { addIpv6Side } from '../../linux/network/add-ipv6-side';
import { rangesOf, setRange } from '../charts/range-fields';
import { keysAt } from './field-at';

function question(id: string, label: string, help: string, initial: string): Question {
  return { ...textQuestion(id, label, 'subnet', help), initial };
}

/** Offered while the cluster has only IPv4. */
export function dualStackActions(project: Project): Action[] {
  if ([...rangesOf(project, 'pod'), ...rangesOf(project, 'service')].some((range) => range.includes(':')))
    return [];
  const side = ipv6Side('control');
  const hasSide = networksOf(project).some(({ name }) => name === side);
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
