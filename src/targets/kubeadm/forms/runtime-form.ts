import type { Action, Form, FormSetting, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { entriesOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { judgedForm, type Objections } from '../../programs/judged-form';
import { logRows } from '../keys/kubelet-rows';
import { registryKey } from '../keys/runtime-keys';
import { kubeadmDockerProblems } from '../render/docker-problems';
import { runtimeErrors } from '../render/runtime';
import { fieldAt, keysAt, removal, valueIn } from './field-at';
import { furtherKeyFields } from './further-keys';
import { kubeletFields, kubeletObjections } from './kubelet-form';

const registries = 'runtime:registries';
const hub = 'docker.io';

function registryFields(host: string, registry: Value | undefined, isDocker: boolean): FormSetting[] {
  // Docker Hub has a public certificate, and is the only registry for which Docker Engine has mirrors.
  const needless = host === hub ? ['insecure', 'ca'] : isDocker ? ['mirrors'] : [];
  return Object.keys(registryKey.children ?? {})
    .filter((name) => !needless.includes(name) || dig(registry, name) !== undefined)
    .map((name) => fieldAt(registries, {}, host, name));
}

function registriesSection(project: Project, scope: Scope, isDocker: boolean): Section {
  const others = entriesOf(valueIn(project, scope, registries)).filter(
    ([host, each]) => host !== hub && each !== null,
  );
  const add: Action = {
    id: 'add-registry',
    label: 'Add registry',
    icon: 'add',
    questions: [
      {
        id: 'host',
        label: 'Host',
        help: 'As an image’s name starts, such as registry.example.org:5000.',
        input: {
          kind: 'text',
          format: 'hostAndPort',
          suggestions: ['registry.k8s.io', 'quay.io', 'ghcr.io'],
        },
      },
    ],
    run(draft, answers) {
      const host = answers.host as string;
      if (host === hub || others.some(([other]) => other === host))
        throw new Refusal(`${host} is on this screen already.`);
      // With one key that always has a value, the entry outlasts the emptying of its other fields.
      writeField(draft, scope, keysAt(registries, host, 'insecure'), false);
      return `Add the registry ${host}`;
    },
  };

  return {
    id: 'registries',
    title: 'Other registries',
    description: `Add one that is private or insecure${isDocker ? '' : ', or has a mirror'}. Any other works as it is.`,
    settings: [],
    actions: [add],
    parts: others.map(([host, registry]) => ({
      id: `registry:${host}`,
      title: host,
      actions: [removal('registry', host, scope, keysAt(registries, host))],
      settings: registryFields(host, registry, isDocker),
    })),
  };
}

const form: Form = (project, scope) => {
  const isDocker = valueIn(project, scope, 'runtime:name') === 'docker';
  const placeholder = `/var/lib/${isDocker ? 'docker' : 'containerd'}`;
  return [
    {
      id: 'runtime',
      title: 'Runtime and logs',
      settings: [
        { ...fieldAt('runtime:name'), fallback: 'containerd' },
        fieldAt('runtime:dataFolder', { placeholder }),
        fieldAt('runtime:ociRuntime'),
        ...kubeletFields(logRows),
      ],
    },
    {
      id: 'hub',
      title: 'Docker Hub',
      settings: registryFields(hub, valueIn(project, scope, registries, hub), isDocker),
    },
    registriesSection(project, scope, isDocker),
    {
      id: 'further-keys',
      title: 'Further keys',
      description: 'A value is text, a number, true, false or a list such as ["a"]. Quotes keep it text.',
      settings: furtherKeyFields(project, scope, isDocker),
    },
  ];
};

const objections: Objections = (pillar, project) => [
  ...runtimeErrors(pillar),
  ...kubeadmDockerProblems(pillar),
  ...kubeletObjections(pillar, project),
];

export const runtimeForm = judgedForm(form, objections, keysAt('runtime'));
