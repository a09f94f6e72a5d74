import { parseDocument } from 'yaml';
import type { Draft } from '../../../edit/draft';
import { displayItems, pairsField, pairValue, rawText } from '../../../edit/fields/field-value';
import { type Form, type FormSetting, sectionsOf } from '../../../edit/fields/form';
import { referenceIn } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { keyAt } from '../../../spec/describe-key';
import { formats } from '../../../spec/formats';
import { type Pair, typedText } from '../../../spec/input';
import type { KeyType } from '../../../spec/key';
import { roleKey, type RoleKey, type Row, rowsIn, settingOf } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { pythonStr } from '../../../yaml/python';
import { dig, isMapping, type Value } from '../../../yaml/value';
import { driverTakes } from '../../programs/dockerd/log-drivers';
import { judgedForm } from '../../programs/judged-form';
import { dockerHostKeys } from '../keys/docker-keys';
import { pillarKeys } from '../keys/pillar-keys';
import { matchCgroupDrivers } from '../kubelet/cgroup-driver';
import { dockerRefusals } from './docker-problems';
import { fitLogOptions, logDriverOf, logOptions } from './log-options';

function jsonText(key: string, text: unknown): string {
  if (typeof text !== 'string' || text === '') {
    throw new Refusal(
      `Give each entry of ${key} one plain value: the formula writes only one level of texts.`,
    );
  }
  const problem = formats.jsonText(text);
  if (problem) throw new Refusal(`${key}: ${problem}`);
  return escapeReferences(text);
}

/** For an option that we do not know. */
function typeOf(text: string): KeyType {
  if (/^(true|false)$/.test(text)) return 'boolean';
  if (/^-?\d+$/.test(text)) return 'integer';
  return text.startsWith('[') ? 'list' : text.startsWith('{') ? 'mapping' : 'text';
}

/** A daemon.json option as typed, in the type that dockerd wants. */
function optionValue({ key, value }: Pair): Value {
  const type = keyAt(pillarKeys, ['docker', 'host', 'options', key])?.type ?? typeOf(value);
  if (type === 'boolean') {
    if (typeOf(value) !== type) throw new Refusal(`Type true or false for ${key}.`);
    return value === 'true';
  }
  if (type === 'integer') {
    // The formula takes these two for booleans, and so writes them.
    if (/^[01]$/.test(value) && key !== 'mtu') return Number(value);
    throw new Refusal(
      `The formula drops a number such as ${key}: ${value} from daemon.json, and Docker refuses it as text. Leave this option out.`,
    );
  }
  if (type !== 'list' && type !== 'mapping') return jsonText(key, value);
  // In this schema `no` and `1.10` stay as they were typed.
  const document = parseDocument(value, { schema: 'failsafe' });
  if (typeOf(value) !== type || document.errors.length > 0 || /[[{,]\s*[*&!]/.test(value)) {
    const example = type === 'list' ? JSON.stringify([typeOf(value) === 'text' ? value : 'a']) : '{"a": "b"}';
    throw new Refusal(`Type ${key} as a ${type}, such as ${example}.`);
  }
  const parsed = document.toJS({ mapAsMap: true }) as unknown[] | Map<unknown, unknown>;
  return Array.isArray(parsed)
    ? parsed.map((item) => jsonText(key, item))
    : new Map([...parsed].map(([name, item]) => [jsonText(key, name), jsonText(key, item)]));
}

const host = (...path: string[]): RoleKey[] => [roleKey('kubernetes', 'docker:host', ...path)];

const rows = rowsIn(dockerHostKeys.children ?? {});
const hasOwnField = (option: string): boolean =>
  rows.some(({ path }) => String(path.at(-1)).replace('_', '-') === option);

/** What the formula installs on Ubuntu when the model names nothing. */
const formulaPackages = ['docker-engine', 'python-docker'];
const isEngine = (name: string): boolean => !name.startsWith('python');

function packageSetting(project: Project, scope: Scope, { label }: Row): FormSetting {
  const { value: list, raw } = readField(project, scope, host('pkgs'));
  const named = displayItems(list);
  const index = named.findIndex(isEngine);
  const parameter = referenceIn(dig(raw, index));
  return {
    id: 'package',
    label,
    help: 'The package that holds the Docker engine, with =version to pin one.',
    input: { kind: 'text', format: 'package', suggestions: ['docker.io', 'docker-ce'] },
    placeholder: formulaPackages[0],
    keys: parameter ? [{ role: 'kubernetes', path: parameter }] : host('pkgs'),
    // A role may have its own value for the parameter.
    read: parameter ? undefined : () => named[index] ?? '',
    write(draft, _, value) {
      if (parameter)
        return writeField(draft, scope, [{ role: 'kubernetes', path: parameter }], rawText(value));
      const others = named.length > 0 ? named : formulaPackages.slice(1);
      const packages = index < 0 ? [typedText(value), ...others] : named.with(index, typedText(value));
      writeField(draft, scope, host('pkgs'), packages.map(escapeReferences));
    },
  };
}

function otherOptions(project: Project, scope: Scope): FormSetting {
  return {
    id: 'options',
    label: 'Other options',
    help: 'Any other key of daemon.json. A value is text, true, false, or a list such as ["a", "b"].',
    input: { kind: 'pairs', noun: 'option', keyFormat: 'key' },
    ...pairsField(project, scope, {
      mappings: host('options'),
      keysOf: (key) => host('options', key),
      isHidden: hasOwnField,
      write(draft, pair) {
        if (hasOwnField(pair.key))
          throw new Refusal(`${pair.key} has a field of its own on this screen. Type it there.`);
        const value = optionValue(pair);
        const { value: present } = readField(draft.project, scope, host('options', pair.key));
        writeField(draft, scope, host('options', pair.key), value);
        // A mapping is merged into the one that is there.
        const gone =
          isMapping(present) && isMapping(value) ? [...present.keys()].filter((key) => !value.has(key)) : [];
        unsetField(
          draft,
          scope,
          gone.flatMap((key) => host('options', pair.key, pythonStr(key))),
        );
      },
    }),
    settle(draft) {
      keepOptions(draft, scope);
      matchCgroupDrivers(draft, scope, 'docker');
    },
  };
}

/** daemon.json does not render without `options`, so that stays even when it is empty. */
function keepOptions(draft: Draft, scope: Scope): void {
  if (readField(draft.project, scope, host('options')).value !== undefined) return;
  writeField(draft, scope, host('options'), new Map());
}

function logOptionsField(project: Project, scope: Scope): Partial<FormSetting> {
  const driver = logDriverOf(project, scope);
  return pairsField(project, scope, {
    mappings: logOptions(),
    keysOf: logOptions,
    // Reset must not bring back an option that went with the driver.
    isHidden: (name) =>
      !driverTakes(driver, name) && readField(project, scope, logOptions(name)).value === undefined,
    write(draft, pair) {
      if (!driverTakes(driver, pair.key))
        throw new Refusal(`${driver} has no log option ${pair.key}, and Docker would not start.`);
      writeField(draft, scope, logOptions(pair.key), pairValue(pair));
    },
  });
}

function rowField(project: Project, scope: Scope, row: Row): FormSetting {
  const name = String(row.path.at(-1));
  if (name === 'pkgs') return packageSetting(project, scope, row);
  // The formula ignores `insecure_registries` once the options name any.
  const inOptions = host('options', 'insecure-registries');
  const isMoved = name === 'insecure_registries' && readField(project, scope, inOptions).value !== undefined;
  return {
    ...settingOf(row, isMoved ? inOptions : host(...row.path.map(String))),
    ...(name === 'log-opts' && logOptionsField(project, scope)),
    placeholder: row.default?.toString() ?? 'Docker’s default',
    settle(draft) {
      if (name.startsWith('log-')) fitLogOptions(draft, scope);
      keepOptions(draft, scope);
    },
  };
}

const form: Form = (project, scope) => {
  if (!readField(project, scope, host('options')).shown) return [];
  return [
    ...sectionsOf(rows, (row) => rowField(project, scope, row)),
    { id: 'more', title: 'More', settings: [otherOptions(project, scope)] },
  ];
};

// Options that must agree are typed one at a time, so those are left to the checks.
export const dockerForm = judgedForm(
  form,
  (pillar) => dockerRefusals(pillar).filter(({ topic }) => topic !== 'conflict'),
  [],
);
