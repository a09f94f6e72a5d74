import { checkProject } from '../checks/check-project';
import type { Finding } from '../findings/finding';
import { codeSpan } from '../language/markdown';
import { modelOf } from '../project/model';
import type { Project } from '../project/project';
import type { Files, Place } from '../reclass/files';
import { runsKubelet } from '../spec/cluster-node';
import { groupBy } from '../spec/group-by';
import { openProject } from '../targets/all-targets';
import { type Moved, moveToKubeadm } from '../targets/move-to-kubeadm';

export const reportFile = 'MIGRATION.md';

const warning =
  'The result is a new cluster, not an upgrade in place. Its machines are installed afresh, and nothing that runs or is stored in the old cluster comes along.';

export interface Migration {
  readonly cluster: string;
  /** With the report. */
  readonly files: Files;
  readonly nodes: number;
  /** By reason. */
  readonly leftBehind: ReadonlyMap<string, Moved['leftBehind']>;
  readonly warning: string;
  /** What the user must know or do, beside the findings. */
  readonly remarks: readonly string[];
  readonly findings: readonly Finding[];
}

const code = (text: string): string => codeSpan(text.replace(/\s+/g, ' '));

const escaped = (text: string): string =>
  text.replace(/[\\`*[\]<>&#~]|\b_|_\b/g, '\\$&').replace(/\s+/g, ' ');
const placed = ({ file, line }: Place, text: string): string => `- ${code(`${file}:${line}`)} ${text}`;

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, lines.join('\n')] : [];
}

function remarksOn(old: Project, fresh: Project): string[] {
  const others = old.nodes
    .filter((node) => !runsKubelet(node) && node.source !== 'example')
    .map(({ hostname }) => hostname);
  const [before, after] = [old, fresh].map((project) => {
    const node = project.sampleNode('control');
    return node && project.specOf(node);
  });
  const [was, is] = [before, after].map((spec) => spec?.engines[0]?.engine.label);
  const [vipWas, vipIs] = [before, after].map((spec) => spec?.virtualAddresses[0]?.device?.value);
  const hasWayOut = after?.interfaces.some(({ gateway, isDynamic }) => gateway ?? isDynamic);
  const remarks = [
    'The playbook signs in as ubuntu, at each node’s address in the cluster. Change that under Machines.',
    was !== is && `The network engine is now ${is}, in place of ${was ?? 'none'}.`,
    before?.runtime === 'Docker' && 'The nodes run containerd in place of Docker.',
    vipWas &&
      vipIs &&
      vipWas !== vipIs &&
      `The virtual address is now on ${vipIs}, which holds each node’s own, in place of ${vipWas}.`,
    'Check the names of the NICs: a newer system may give others.',
    !hasWayOut &&
      'No interface has a gateway. Give one under Interfaces, unless a NIC that the model does not describe leads out.',
    !after?.nameservers.length &&
      'The model names no nameserver. Add one under Routes and DNS, unless DHCP gives it.',
    others.length > 0 && `These machines run no kubelet, and are not in the new model: ${others.join(', ')}.`,
    old.nodes.some(({ source }) => source === 'example') &&
      'Machines can no longer register themselves. Add each under Compute nodes.',
    old.missingLayers.length > 0 &&
      `The original lacks classes/${old.missingLayers.join(' and classes/')}, so what that sets was guessed. Add it, and move again.`,
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

function reportOf(
  { cluster, nodes, remarks, findings, leftBehind }: Omit<Migration, 'files'>,
  oldErrors: readonly Finding[],
): string {
  const parts = [
    `# Moving ${escaped(cluster)} from Salt to kubeadm`,
    `**${warning}** The Salt model is unchanged.`,
    `Carried over: ${nodes} nodes with their names, roles and addresses; interfaces, routes, nameservers and hosts; the pod and service ranges and the API’s address; and the settings of Docker, the kubelet and the control plane that today’s programs have.`,
    ...section(
      '## Before you deploy',
      remarks.map((remark) => `- ${escaped(remark)}`),
    ),
    ...section(
      '## Findings in the new model',
      findings.map((each) => placed(each, escaped(`${each.severity}: ${each.message}`))),
    ),
    ...section(
      '## Errors in the Salt model',
      oldErrors.map((each) => placed(each, escaped(each.message))),
    ),
    `## Not carried over`,
    'Every other setting in the files of the cluster, by reason. Each is named by its place in the Salt model.',
    ...[...leftBehind].flatMap(([why, settings]) =>
      section(
        `### ${escaped(why)}`,
        settings.map((each) => placed(each, code(each.setting))),
      ),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** A kubeadm model of a Salt cluster's machines, with a report of what it lacks. Throws a Refusal. */
export function* migrate(project: Project): Generator<{ done: number; total: number }, Migration> {
  const { files, leftBehind } = yield* moveToKubeadm(project);
  const fresh = openProject(modelOf(files));
  const facts = {
    cluster: fresh.cluster ?? '',
    nodes: fresh.nodes.length,
    warning,
    leftBehind: groupBy(leftBehind, ({ why }) => why),
    remarks: remarksOn(project, fresh),
    findings: checkProject(fresh),
  };
  const oldErrors = checkProject(project).filter(({ severity }) => severity === 'error');
  return { ...facts, files: new Map(files).set(reportFile, reportOf(facts, oldErrors)) };
}
