import { escapeReferences } from '../../yaml/edit';
import { dig } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { listOf, pairsOf, rawText, writePairs } from '../fields/field-value';
import type { Pair } from '../fields/input';
import { referenceIn } from '../fields/raw-value';
import { readField } from '../fields/read-field';
import { target, type Form, type Setting, type Target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import { withoutMark } from '../key-marks';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import { optionValue } from './option-value';

const host = (key: string): Target[] => [target('kubernetes', 'docker:host', key)];
const option = (key: string): Target[] => [target('kubernetes', 'docker:host:options', key)];

const ownFields = [
  'bip',
  'storage-driver',
  'log-driver',
  'log-opts',
  'registry-mirrors',
  'insecure-registries',
];

/** What the formula installs on Ubuntu when the model names nothing. */
const formulaPackages = ['docker-engine', 'python-docker'];
const isEngine = (name: string): boolean => !name.startsWith('python');

function packageSetting(project: Project, scope: Scope): Setting {
  const { value: list, raw } = readField(project, scope, host('pkgs'));
  const named = listOf(list);
  const index = named.findIndex(isEngine);
  const parameter = referenceIn(dig(raw, index));
  return {
    id: 'package',
    label: 'Package',
    help: 'The package that holds the Docker engine, with =version to pin one.',
    input: { kind: 'text', format: 'package', suggestions: ['docker.io', 'docker-ce'] },
    placeholder: formulaPackages[0],
    targets: parameter ? [{ role: 'kubernetes', path: parameter }] : host('pkgs'),
    read: () => named[index] ?? '',
    write(draft, _, value) {
      if (parameter)
        return writeField(draft, scope, [{ role: 'kubernetes', path: parameter }], rawText(value));
      const others = named.length > 0 ? named : formulaPackages.slice(1);
      const packages = index < 0 ? [String(value), ...others] : named.with(index, String(value));
      writeField(draft, scope, host('pkgs'), packages.map(escapeReferences));
    },
  };
}

function otherOptions(project: Project, scope: Scope): Setting {
  const { value, sites } = readField(project, scope, host('options'));
  const shown = pairsOf(value).filter(({ key }) => !ownFields.includes(key));
  // An option that this scope has taken away is among them, so that Reset brings it back.
  const written = sites.flatMap(({ probes }) =>
    probes.flatMap(({ layers }) => layers.flatMap(({ raw }) => pairsOf(raw))),
  );
  const keys = new Set([...shown, ...written].map(({ key }) => withoutMark(key)));
  return {
    id: 'options',
    label: 'Other options',
    help: 'Any other key of daemon.json. A value is text, true, false, or a list such as ["a", "b"].',
    input: { kind: 'pairs', noun: 'option', keyFormat: 'key' },
    targets: [...keys].filter((key) => !ownFields.includes(key)).flatMap(option),
    read: () => shown,
    write(draft, _, value) {
      const pairs = value as Pair[];
      const taken = pairs.find(({ key }) => ownFields.includes(key));
      if (taken) throw new Refusal(`${taken.key} has a field of its own on this screen. Type it there.`);
      writePairs(draft, scope, host('options'), pairs, { shown, valueFor: optionValue });
    },
  };
}

/** daemon.json does not render without `options`, so that stays even when it is empty. */
function keepOptions(draft: Draft, scope: Scope): void {
  if (readField(draft.project, scope, host('options')).value !== undefined) return;
  writeField(draft, scope, host('options'), new Map());
}

function optionText(key: string, label: string, input: Setting['input']): Setting {
  return { id: key, label, input, optional: true, placeholder: 'Docker’s default', targets: option(key) };
}

function registries(project: Project, scope: Scope): Setting[] {
  // The formula ignores `insecure_registries` once the options name any.
  const isInOptions = readField(project, scope, option('insecure-registries')).value !== undefined;
  return [
    optionText('registry-mirrors', 'Registry mirrors', { kind: 'list', noun: 'mirror', format: 'url' }),
    {
      id: 'insecure-registries',
      label: 'Insecure registries',
      help: 'Registries to use without checking TLS, each as a host and port.',
      input: { kind: 'list', noun: 'registry', format: 'registry' },
      optional: true,
      targets: isInOptions ? option('insecure-registries') : host('insecure_registries'),
    },
  ];
}

const daemon: Setting[] = [
  optionText('bip', 'Bridge address (bip)', { kind: 'text', format: 'hostInSubnet' }),
  optionText('storage-driver', 'Storage driver', {
    kind: 'text',
    format: 'word',
    suggestions: ['overlay2', 'overlay', 'aufs', 'devicemapper', 'btrfs', 'zfs'],
  }),
];

const logging: Setting[] = [
  optionText('log-driver', 'Log driver', {
    kind: 'text',
    format: 'word',
    suggestions: ['json-file', 'journald', 'syslog', 'fluentd', 'gelf', 'none'],
  }),
  optionText('log-opts', 'Log options', {
    kind: 'pairs',
    noun: 'log option',
    keyFormat: 'key',
    format: 'jsonText',
  }),
];

export const dockerForm: Form = (project, scope) => {
  if (readField(project, scope, host('options')).sites.length === 0) return [];
  return [
    { id: 'daemon', title: 'Daemon', settings: [packageSetting(project, scope), ...daemon] },
    { id: 'logging', title: 'Logging', settings: logging },
    { id: 'registries', title: 'Registries', settings: registries(project, scope) },
    { id: 'more', title: 'More', settings: [otherOptions(project, scope)] },
  ].map((section) => ({
    ...section,
    settings: section.settings.map((setting) => ({ ...setting, settle: keepOptions })),
  }));
};
