import type { Draft } from '../../../edit/draft';
import { displayText, pairsField, pairValue } from '../../../edit/fields/field-value';
import { type Form, type FormSetting, sectionsOf } from '../../../edit/fields/form';
import { schemaOf } from '../../../edit/fields/input-schema';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Pair } from '../../../spec/input';
import { type Row, rowsIn, settingOf } from '../../../spec/setting';
import { textProblem } from '../../../spec/text-problem';
import { networkReferences } from '../../linux/network/network-references';
import { judgedForm, type Objections } from '../../programs/judged-form';
import { masterKubeletKeys } from '../keys/kubelet-keys';
import { KubeletKey } from '../nodes/kubelet-key';
import { kubeletFlags } from '../render/kubelet/kubelet-flags';
import { refusedFlags } from '../render/kubelet/refused-flags';
import { matchCgroupDrivers } from './cgroup-driver';
import { JoinedFlag, taintsFlag, unschedulable } from './joined-flag';

const rows = rowsIn(masterKubeletKeys);
const flagRows = new Map(
  rows.filter(({ path }) => path[1] === 'daemon_opts').map((row) => [row.path[2], row]),
);
const isJoined = (row: Row): boolean => row.parts !== undefined || row.noun !== undefined;

/** Each threshold may also clash with the other's default, or with a narrower scope's. */
function requireImageThresholds(draft: Draft, scope: Scope): void {
  const { project } = draft;
  const names = ['image-gc-low-threshold', 'image-gc-high-threshold'];
  const narrower = names.flatMap((name) => KubeletKey.flag(name).overriders(project, scope));
  for (const each of [{ scope, who: undefined }, ...narrower]) {
    const [low = 0, high = 0] = names.map((name) =>
      Number(
        displayText(KubeletKey.flag(name).read(project, each.scope).value) || flagRows.get(name)?.default,
      ),
    );
    if (low < high) continue;
    throw new Refusal(
      `Clean-up would start at ${high}% and stop at ${low}%${each.who ? ` for ${each.who}` : ''}, which the kubelet refuses. Make Stop at the lower one first.`,
    );
  }
}

function rowFields(project: Project, scope: Scope, row: Row): FormSetting | FormSetting[] {
  if (isJoined(row)) return new JoinedFlag(row).fields(project, scope);
  const name = String(row.path.at(-1));
  if (name === 'unschedulable') {
    const taints = flagRows.get(taintsFlag);
    return {
      ...settingOf(row, [unschedulable]),
      settle: (draft) => taints && new JoinedFlag(taints).change(draft, scope, (items) => items),
    };
  }
  const { keys, amend, settle } = new KubeletKey(row.path).field(project, scope);
  const setting: FormSetting = {
    ...settingOf(row, keys),
    amend,
    settle(draft) {
      settle(draft, scope);
      if (name.startsWith('image-gc-')) requireImageThresholds(draft, scope);
    },
  };
  if (name !== 'address') return setting;
  const references = networkReferences(project, scope, 'address');
  return { ...setting, input: { kind: 'text', format: 'address', references } };
}

/** A flag that has a field of its own goes to that field. */
function writeFlag(draft: Draft, scope: Scope, pair: Pair): void {
  const { project } = draft;
  const { key, value } = pair;
  const row = flagRows.get(key.replaceAll('_', '-'));
  if (row) {
    const problem = isJoined(row)
      ? textProblem(row, value)
      : schemaOf(settingOf(row, [])).safeParse(value).error?.issues[0]?.message;
    if (problem) throw new Refusal(`--${key}: ${problem}`);
    draft.note(`--${key} is now under ${row.section}, where it has a field of its own.`);
    if (isJoined(row)) return new JoinedFlag(row).add(draft, scope, value);
  }
  const flag = row ? new KubeletKey(row.path) : KubeletKey.flag(key);
  writeField(draft, scope, flag.keys(project, scope), pairValue(pair));
  flag.repeat(draft, scope, project);
  if (/^image.gc./.test(key)) requireImageThresholds(draft, scope);
}

function extraFlags(project: Project, scope: Scope): FormSetting {
  const all = new KubeletKey(['kubelet', 'daemon_opts']);
  const field = pairsField(project, scope, {
    mappings: [all.pool, all.master],
    keysOf: (name) => KubeletKey.flag(name).keys(project, scope),
    isHidden: (name) => flagRows.has(name),
    write: (draft, pair) => writeFlag(draft, scope, pair),
  });
  const flags = [...new Set(field.keys.map(({ path }) => String(path.at(-1))))].map((name) =>
    KubeletKey.flag(name),
  );
  return {
    ...field,
    id: 'flags',
    label: 'Extra flags',
    help: 'Any other flag, with or without its dashes. They are passed last, so they win over the formula’s own.',
    input: { kind: 'pairs', noun: 'flag', keyFormat: 'flag' },
    settle(draft) {
      for (const flag of flags) flag.repeat(draft, scope, project);
      matchCgroupDrivers(draft, scope, 'kubelet');
    },
    amend: ({ paths }) => ({ paths: [...paths, ...flags.map(({ master }) => master.path.join(':'))] }),
  };
}

const form: Form = (project, scope) => {
  const { pool, master } = new KubeletKey(['kubelet']);
  if (!readField(project, scope, [pool, master]).shown) return [];
  return [
    ...sectionsOf(rows, (row) => rowFields(project, scope, row)),
    { id: 'flags', title: 'Flags', settings: [extraFlags(project, scope)] },
  ];
};

/** Flags that must agree are typed one at a time, so those are only noted. */
const objections: Objections = (pillar) => {
  const kubelet = kubeletFlags(pillar);
  const refusals = kubelet ? refusedFlags('kubelet', kubelet.flags, kubelet.version.minor) : [];
  return refusals.map((each) => (each.topic === 'conflict' ? { ...each, severity: 'warning' } : each));
};

export const kubeletForm = judgedForm(form, objections, [], 'kubernetes');
