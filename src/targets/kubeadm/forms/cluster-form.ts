import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { requireRange, serviceRangeOf } from '../../../edit/networks/require-range';
import { Refusal } from '../../../edit/outcome';
import { formatAddress } from '../../../net/address';
import { smallestServiceRange } from '../../../net/range-problem';
import { formatCidr, parseCidr } from '../../../net/subnet';
import type { Project } from '../../../project/project';
import { wholeCluster } from '../../../spec/setting';
import { moveMentions } from '../../linux/network/move-mentions';
import { networkSection } from '../../linux/network/network-section';
import { versionProblem } from '../../option-problems';
import type { TableName } from '../../programs/tables';
import { pillarRefusals } from '../upstream/pillar-refusals';
import { endpointSection } from './endpoint-section';
import { fieldAt, keysAt, valueIn } from './field-at';
import { flagsField, minorIn } from './flags-field';
import { judgedForm } from './judged-form';
import choice from '../choice';

function versionField(project: Project): FormSetting {
  const name = 'cluster:kubernetesVersion';
  const supported = choice.versions.filter(({ isSupported }) => isSupported).map(({ version }) => version);
  const minor = `1.${minorIn(project)}`;
  const support = supported.some((version) => version.startsWith(`${minor}.`))
    ? ''
    : `${minor} is out of support. `;
  return {
    ...fieldAt(name, {
      label: 'Version',
      help: `${support}The release that the playbook installs. Settings are checked against it.`,
      format: 'word',
      suggestions: supported,
      required: true,
      deliberate: true,
    }),
    read: () => displayText(valueIn(project, wholeCluster, name)).replace(/^v/, ''),
    write(draft, scope, value) {
      const version = (value as string).replace(/^v/, '');
      const problem = versionProblem(choice, version);
      if (problem) throw new Refusal(problem);
      writeField(draft, scope, keysAt(name), `v${version}`);
    },
  };
}

function setServiceRange(draft: Draft, text: string): void {
  const { project } = draft;
  const to = requireRange(project, 'service range', text, smallestServiceRange);
  const from = parseCidr(serviceRangeOf(project));
  writeField(draft, wholeCluster, keysAt('cluster:networking:serviceSubnet'), formatCidr(to));
  if (!from) return;
  // kubeadm gives the cluster DNS the tenth address.
  moveMentions(draft, from, to, new Map([[formatAddress(from.first + 10n), formatAddress(to.first + 10n)]]));
}

const programs: readonly (readonly [key: string, label: string, example: string, table?: TableName])[] = [
  ['apiServer', 'API server', 'event-ttl', 'kube-apiserver'],
  ['controllerManager', 'Controller manager', 'node-monitor-grace-period', 'kube-controller-manager'],
  ['scheduler', 'Scheduler', 'v', 'kube-scheduler'],
  ['etcd:local', 'etcd', 'quota-backend-bytes'],
];

function argumentsSection(project: Project): Section {
  const hasOwnEtcd = valueIn(project, wholeCluster, 'cluster:etcd:external') === undefined;
  return {
    id: 'arguments',
    title: 'Control plane arguments',
    description: 'Flags, with or without their dashes. They win over kubeadm’s and the editor’s own.',
    settings: programs
      .filter(([key]) => hasOwnEtcd || key !== 'etcd:local')
      .map(([key, label, example, table]) =>
        flagsField(project, wholeCluster, {
          name: `cluster:${key}:extraArgs`,
          label,
          help: `Such as --${example}.`,
          noun: `${label.replace(/^[CS]/, (letter) => letter.toLowerCase())} flag`,
          table,
        }),
      ),
  };
}

const form: Form = (project) => [
  {
    id: 'kubernetes',
    title: 'Kubernetes',
    settings: [
      versionField(project),
      {
        ...fieldAt('cluster:networking:serviceSubnet', {
          label: 'Service range',
          help: 'Services take their cluster addresses from it. The cluster DNS has the tenth.',
          format: 'subnet',
          required: true,
          deliberate: true,
        }),
        write: (draft, _, value) => setServiceRange(draft, value as string),
      },
      fieldAt('cluster:networking:dnsDomain', {
        label: 'DNS domain',
        help: 'Ends the names of services and pods.',
        format: 'domain',
      }),
    ],
  },
  endpointSection(project),
  networkSection(project),
  {
    id: 'pod-security',
    title: 'Pod Security',
    description: 'What pods may do, in namespaces that set no level of their own.',
    settings: [
      { ...fieldAt('podSecurity:enforce'), fallback: 'baseline' },
      fieldAt('podSecurity:exemptNamespaces'),
    ],
  },
  argumentsSection(project),
];

export const kubeadmClusterForm = judgedForm(form, pillarRefusals, ['kubelet', 'node:kubeletExtraArgs']);
