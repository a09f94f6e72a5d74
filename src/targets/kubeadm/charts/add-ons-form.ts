import type { Draft } from '../../../edit/draft';
import { writeSetting } from '../../../edit/fields/field-value';
import {
  type Action,
  type Answers,
  type Form,
  type FormSetting,
  type Question,
  type Section,
  textQuestion,
} from '../../../edit/fields/form';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { kubernetesFile, samplePillar } from '../../../edit/sources';
import { typedText } from '../../../spec/input';
import { settingAt, wholeCluster } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { entriesOf, fromPlain } from '../../../yaml/plain';
import { dig, isMapping, type Path, type Value } from '../../../yaml/value';
import { kubeadmPillarKeys } from '../keys/pillar-keys';
import { approver, type BundledAddOn, bundledAddOns } from './bundled-add-ons';
import { chartPath, isInstalled, manifestPath, signedKubeletsPath } from './chart-entries';
import { chartField, onAllNodes } from './chart-fields';
import { firstPillar } from './cluster-nodes';
import { reservedNames, sourceFields } from './releases';
import { rawYaml, yamlField } from './yaml-field';

/** Left to itself, a new key could as well go to the engine's class. */
function addEntry(draft: Draft, path: Path, value: Value): void {
  const { project } = draft;
  const file = kubernetesFile(project, 'addons');
  const node = samplePillar(project, 'control');
  const isUsual = node?.mergeOrder.includes(file) && dig(node.parameters, ...path) === undefined;
  if (isUsual) draft.edit(file, { set: ['parameters', ...path], value });
  else writeField(draft, wholeCluster, onAllNodes(path), value);
}

function bundledSection(pillar: Value, name: string, addOn: BundledAddOn): Section {
  const setting = chartField(name, 'enabled');
  const isOn = isInstalled(pillar, name);
  const toggle: FormSetting = {
    ...setting,
    read: () => isOn,
    write(draft, scope, value) {
      if (!isMapping(dig(pillar, ...chartPath(name))))
        addEntry(draft, chartPath(name), fromPlain(addOn.source));
      writeSetting(draft, scope, setting, value);
      // A kubelet that asks for a certificate serves no logs until it has one.
      if (name === approver) writeField(draft, scope, onAllNodes(signedKubeletsPath), value === true);
    },
    amend: () => ({ isOverride: false }),
  };
  const steps = isOn ? [...(addOn.fields ?? []), 'version', 'values'] : [];
  const settings = [toggle, ...steps.map((step) => chartField(name, step))];
  return { id: name, title: addOn.label, description: addOn.description, settings };
}

function removal(noun: string, path: Path): Action {
  const name = String(path.at(-1));
  return {
    id: `remove-${noun}:${name}`,
    label: `Remove ${name}`,
    icon: 'remove',
    confirm: `The ${noun} goes from the model. What it has put in a running cluster stays there.`,
    run(draft) {
      unsetField(draft, wholeCluster, onAllNodes(path));
      return `Remove the ${noun} ${name}`;
    },
  };
}

function asQuestion({ label, help, input, optional, placeholder }: FormSetting, id: string): Question {
  return { id, label, help, input, optional, placeholder };
}

function freeName(answers: Answers, taken: readonly string[]): string {
  const name = typedText(answers.name);
  if (taken.includes(name)) throw new Refusal(`The name ${name} is taken. Choose another.`);
  return name;
}

const namesAt = (pillar: Value, path: Path): string[] =>
  entriesOf(dig(pillar, ...path)).flatMap(([name, entry]) => (entry === null ? [] : name));

const ownSteps = [...sourceFields, 'podSecurity'];

function chartsSection(pillar: Value): Section {
  const names = namesAt(pillar, chartPath()).filter((name) => !reservedNames.includes(name));
  const add: Action = {
    id: 'add-chart',
    label: 'Add chart',
    icon: 'add',
    questions: [
      textQuestion('name', 'Name', 'release', 'The name of the Helm release.'),
      ...[...ownSteps, 'values'].map((step) => asQuestion(chartField('', step), step)),
    ],
    run(draft, answers) {
      const name = freeName(answers, [...names, ...reservedNames]);
      const given = ownSteps.filter((step) => typedText(answers[step]) !== '');
      const entry = new Map<string, Value>(
        given.map((step) => [step, escapeReferences(typedText(answers[step]))]),
      );
      const values = rawYaml(draft, 'values', typedText(answers.values));
      if (entriesOf(values).length > 0) entry.set('values', values);
      addEntry(draft, chartPath(name), entry);
      return `Add the chart ${name}`;
    },
  };
  return {
    id: 'charts',
    title: 'Your Helm charts',
    description: 'For ingress, storage or a GPU driver. They are installed in this order, after those above.',
    settings: [],
    actions: [add],
    parts: names.map((name) => ({
      id: `chart:${name}`,
      title: name,
      settings: ['enabled', ...ownSteps, 'values'].map((step) => chartField(name, step)),
      actions: [removal('chart', chartPath(name))],
    })),
  };
}

function objectsField(name: string): FormSetting {
  const setting = settingAt(kubeadmPillarKeys, onAllNodes(manifestPath(name)));
  return yamlField({ ...setting, id: `${name}:objects` }, 'objects');
}

function manifestsSection(pillar: Value): Section {
  const names = namesAt(pillar, manifestPath());
  const add: Action = {
    id: 'add-manifest',
    label: 'Add manifest',
    icon: 'add',
    questions: [
      textQuestion('name', 'Name', 'release', 'The name of its file.'),
      asQuestion(objectsField(''), 'objects'),
    ],
    run(draft, answers) {
      const name = freeName(answers, names);
      addEntry(draft, manifestPath(name), rawYaml(draft, 'objects', typedText(answers.objects)));
      return `Add the manifest ${name}`;
    },
  };
  return {
    id: 'manifests',
    title: 'Your manifests',
    description: 'Objects as YAML, with --- between them. They are applied after the charts.',
    settings: [],
    actions: [add],
    parts: names.map((name) => ({
      id: `manifest:${name}`,
      title: name,
      settings: [objectsField(name)],
      actions: [removal('manifest', manifestPath(name))],
    })),
  };
}

export const addOnsForm: Form = (project) => {
  const pillar = firstPillar(project);
  if (pillar === null) return [];
  return [
    ...[...bundledAddOns].map(([name, addOn]) => bundledSection(pillar, name, addOn)),
    chartsSection(pillar),
    manifestsSection(pillar),
  ];
};
