import { openPairsField } from '../../../edit/fields/field-value';
import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Pair } from '../../../spec/input';
import { type RoleKey, roleKey, wholeCluster } from '../../../spec/setting';
import { entriesOf } from '../../../yaml/plain';
import { dig, isMapping, type Value } from '../../../yaml/value';
import { judgedForm, type Objections } from '../../programs/judged-form';
import { type KubeletRows, kubeletRows, logRows } from '../keys/kubelet-rows';
import { pillarRefusals } from '../upstream/pillar-refusals';
import { fieldAt, keysAt, valueIn } from './field-at';
import { flagsField } from './flags-field';
import { otherFields } from './other-fields';

export function kubeletFields(rows: KubeletRows): FormSetting[] {
  return Object.entries(rows).map(([name, row]) => fieldAt(`kubelet:${name}`, row));
}

const ownFields = new Map(
  Object.entries({ ...kubeletRows, 'Container runtime': logRows }).flatMap(([title, rows]) =>
    Object.entries(rows).map(
      ([name, { label = '' }]) => [name.replace(':', '.'), `${label}, under ${title}`] as const,
    ),
  ),
);

function rowSections(project: Project, scope: Scope): Section[] {
  const dropsDefaults =
    valueIn(project, scope, 'kubelet:mergeDefaultEvictionSettings') !== true &&
    entriesOf(valueIn(project, scope, 'kubelet:evictionHard')).length > 0;
  return Object.entries(kubeletRows).map(([title, rows]) => ({
    id: title.toLowerCase().replaceAll(' ', '-'),
    title,
    settings: kubeletFields(rows).map((field) =>
      dropsDefaults && field.id.includes('evictionHard') ? { ...field, placeholder: 'off' } : field,
    ),
  }));
}

/** A list of `key=value`, since a label's value may be empty. */
function labelsField(project: Project, scope: Scope): FormSetting {
  const keysOf = (...name: string[]): RoleKey[] => keysAt('node:labels', ...name);
  const { read, write, ...pairs } = openPairsField(project, scope, keysOf, ({ value }) => value);
  return {
    ...fieldAt('node:labels'),
    ...pairs,
    input: { kind: 'list', noun: 'label', format: 'label' },
    read: () => read().map(({ key, value }) => (value ? `${key}=${value}` : key)),
    write(draft, _, items) {
      const typed = (items as string[]).map((item): Pair => {
        const [key = '', value = ''] = item.split('=');
        return { key, value };
      });
      const twice = typed.find(({ key }, index) => typed.findIndex((other) => other.key === key) < index);
      if (twice) throw new Refusal(`A node has one value for ${twice.key}. Remove the other.`);
      write(draft, scope, typed);
    },
  };
}

const form: Form = (project, scope) => [
  ...rowSections(project, scope),
  {
    id: 'scheduling',
    title: 'Labels and taints',
    settings: [
      labelsField(project, scope),
      fieldAt('node:taints'),
      { ...fieldAt('node:schedulable'), keys: [roleKey('control', 'kubeadm:node:schedulable')] },
    ],
  },
  {
    id: 'more',
    title: 'More',
    settings: [
      otherFields(project, scope, ownFields),
      flagsField(project, scope, {
        name: 'node:kubeletExtraArgs',
        label: 'Extra flags',
        help: 'With or without their dashes. A flag wins over the configuration, so prefer a field where there is one.',
        noun: 'flag',
        table: 'kubelet',
      }),
    ],
  },
];

/** The names that `shared` has and `own` lacks. */
function dropped(shared: Value | undefined, own: Value | undefined): string[] {
  return entriesOf(shared).flatMap(([name, value]) => {
    if (isMapping(value)) return dropped(value, dig(own, name)).map((each) => `${name}.${each}`);
    return dig(own, name) === undefined ? name : [];
  });
}

export const kubeletObjections: Objections = (pillar, project) => [
  ...pillarRefusals(pillar),
  // A node's kubelet is the cluster's with a patch merged in.
  ...dropped(valueIn(project, wholeCluster, 'kubelet'), dig(pillar, 'kubeadm', 'kubelet')).map((name) => ({
    message: `The whole cluster sets ${name}, which some nodes can change but not take away. Type their value.`,
  })),
];

export const kubeadmKubeletForm = judgedForm(
  form,
  kubeletObjections,
  ['kubelet', 'node:taints', 'node:kubeletExtraArgs'].flatMap((name) => keysAt(name)),
);
