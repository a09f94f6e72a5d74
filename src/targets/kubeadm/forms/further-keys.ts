import { displayText, pairsField } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import type { Project } from '../../../project/project';
import { withoutMark } from '../../../reclass/key-marks';
import type { Scope } from '../../../spec/cluster-node';
import { escapeReferences } from '../../../yaml/edit';
import { entriesOf } from '../../../yaml/plain';
import { readPlainScalar } from '../../../yaml/scalar-tags';
import { isMapping, type Value } from '../../../yaml/value';
import { criPlugin } from '../render/containerd-refusals';
import { keysAt } from './field-at';
import { typedCollection } from './typed-value';

// A nested key is spelt as TOML spells it: `plugins."io.containerd.gc.v1.scheduler".pause_threshold`.

const stepsOf = (name: string): string[] =>
  [...name.matchAll(/"([^"]*)"|[^."]+/g)].map(([bare, quoted]) => quoted ?? bare);

function namesIn(raw: Value | undefined): string[] {
  return entriesOf(raw).flatMap(([key, value]) => {
    const step = withoutMark(key).replace(/^.*[^\w-].*$/, '"$&"');
    return isMapping(value) && value.size > 0 ? namesIn(value).map((rest) => `${step}.${rest}`) : step;
  });
}

const looksTyped = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?|[[{].*|".*")$/;

function typed(name: string, text: string): Value {
  if (!looksTyped.test(text)) return escapeReferences(text);
  if (text.startsWith('"')) return escapeReferences(text.slice(1, -1));
  return /^[[{]/.test(text) ? typedCollection(name, text) : readPlainScalar(text);
}

const show = (value: Value): string =>
  typeof value === 'string' && (value === '' || looksTyped.test(value)) ? `"${value}"` : displayText(value);

const cri = ['plugins', criPlugin];

const mappings = [
  {
    id: 'runtime:cri',
    runtime: 'containerd',
    under: cri,
    label: 'CRI plugin',
    example: 'containerd.runtimes.nvidia.runtime_type',
  },
  {
    id: 'runtime:containerd',
    runtime: 'containerd',
    under: [],
    label: 'config.toml',
    example: 'debug.level',
  },
  {
    id: 'runtime:docker',
    runtime: 'docker',
    under: [],
    label: 'daemon.json',
    example: 'runtimes.nvidia.path',
  },
];

/** The keys of config.toml or daemon.json that have no field. Each is written by itself, so a scope can add one. */
export function furtherKeyFields(project: Project, scope: Scope, isDocker: boolean): FormSetting[] {
  return mappings
    .filter(({ runtime }) => (runtime === 'docker') === isDocker)
    .map(({ id, runtime, under, label, example }) => {
      const keysOf = (name = ''): ReturnType<typeof keysAt> =>
        keysAt(`runtime:${runtime}`, ...under, ...stepsOf(name));
      return {
        id,
        label,
        help: `Such as ${example}.`,
        input: { kind: 'pairs', noun: `${label} key`, keyFormat: 'nestedKey', format: 'line' },
        ...pairsField(project, scope, {
          mappings: keysOf(),
          keysOf,
          namesIn,
          show,
          isHidden: (name) =>
            id === 'runtime:containerd' && cri.every((step, at) => stepsOf(name)[at] === step),
          write: (draft, { key, value }) => writeField(draft, scope, keysOf(key), typed(key, value)),
        }),
      };
    });
}
