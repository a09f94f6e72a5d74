import { displayText } from '../../../edit/fields/field-value';
import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import { wholeCluster } from '../../../spec/setting';
import { networkSection } from '../../linux/network/network-section';
import { versionProblem } from '../../option-problems';
import { judgedForm } from '../../programs/judged-form';
import type { TableName } from '../../programs/tables';
import { rangeFields } from '../charts/range-fields';
import { pillarRefusals } from '../upstream/pillar-refusals';
import { dualStackActions } from './dual-stack';
import { endpointSection } from './endpoint-section';
import { fieldAt, keysAt, valueIn } from './field-at';
import { flagsField, minorIn } from './flags-field';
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
      help: `${support}The release that the playbook installs. Operations shows what the next one drops, with fixes.`,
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
    actions: dualStackActions(project),
    settings: [
      versionField(project),
      ...rangeFields(
        project,
        'service',
        fieldAt('cluster:networking:serviceSubnet', {
          label: 'Service range',
          help: 'Services take their cluster addresses from it. The cluster DNS has the tenth.',
          format: 'subnet',
          required: true,
          deliberate: true,
        }),
      ),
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

export const kubeadmClusterForm = judgedForm(
  form,
  pillarRefusals,
  ['kubelet', 'node:kubeletExtraArgs'].flatMap((name) => keysAt(name)),
);
