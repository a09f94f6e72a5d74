import { zodResolver } from '@hookform/resolvers/zod';
import { useForm, type UseFormReturn } from 'react-hook-form';
import { z } from 'zod';
import { createStore } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { engineIds, engines } from '../../engines/all-engines';
import type { Engine } from '../../spec/engine';
import {
  type ClusterOptions,
  completeOptions,
  familyNames,
  layoutNames,
} from '../../targets/cluster-options';
import { optionProblems } from '../../targets/option-problems';
import { type TargetChoice, targetChoices } from '../../targets/target-choices';
import type { TablePreview } from '../../transfer/csv/preview-table';

const text = z.string().trim();
/** Anything but digits becomes NaN, which `optionProblems` names with the range to type. */
const count = text.transform((typed) => (/^\d+$/.test(typed) ? Number(typed) : NaN));

const typedOptions = z.object({
  target: z.string(),
  kubernetesVersion: z.string(),
  sshUser: text,
  name: text,
  domain: text,
  control: count,
  compute: count,
  engine: z.enum(engineIds),
  layout: z.enum(layoutNames),
  firstNic: text,
  secondNic: text,
  deployVlan: count,
  controlVlan: count,
  controlNetwork: text,
  deployNetwork: text,
  podRange: text,
  serviceRange: text,
  ipFamilies: z.enum(familyNames),
  controlNetwork6: text,
  deployNetwork6: text,
  podRange6: text,
  serviceRange6: text,
});

const validOptions = typedOptions.superRefine((options, context) => {
  for (const { option, message } of optionProblems(options)) {
    context.addIssue({ code: 'custom', path: [option], message });
  }
});

export type WizardValues = z.input<typeof typedOptions>;
export type WizardField = keyof WizardValues;
export type WizardForm = UseFormReturn<WizardValues, unknown, ClusterOptions>;

/** These follow the other answers until the user types in them. */
const followers = ['domain', 'firstNic', 'secondNic', 'controlNetwork', 'deployNetwork', 'podRange'] as const;

/** Another answer can make these wrong, so their errors show although the user has not been in them. */
export const judgedByOthers: WizardField[] = [
  'secondNic',
  'controlVlan',
  'controlNetwork',
  'deployNetwork',
  'podRange',
  'serviceRange',
  'controlNetwork6',
  'deployNetwork6',
  'podRange6',
  'serviceRange6',
];

function asTyped(options: ClusterOptions): WizardValues {
  const { control, compute, deployVlan, controlVlan } = options;
  return {
    ...options,
    control: String(control),
    compute: String(compute),
    deployVlan: String(deployVlan),
    controlVlan: String(controlVlan),
  };
}

export function optionsIn(values: WizardValues): ClusterOptions {
  return typedOptions.parse(values);
}

/** The fields that the user has changed. The tab keeps them over a reload, until the cluster is created. */
const answers = createStore(
  persist((): Partial<WizardValues> => ({}), {
    name: 'cluster-model-editor.wizard',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function forgetAnswers(): void {
  answers.setState({}, true);
}

export function targetChoiceOf(target: string): TargetChoice | undefined {
  return targetChoices.find(({ id }) => id === target);
}

export function enginesOf(target: string): Engine[] {
  return engines.filter(({ targets }) => targets.includes(target));
}

/** An engine, a version or IPv6 that was chosen for one target waits, while another is chosen, for its return. */
function fitting(typed: Partial<WizardValues>): Partial<WizardValues> {
  const { engine, kubernetesVersion, ipFamilies, target = completeOptions().target, ...others } = typed;
  const hasVersion = targetChoiceOf(target)?.versions.some(({ version }) => version === kubernetesVersion);
  return {
    ...others,
    target,
    ...(enginesOf(target).some(({ id }) => id === engine) && { engine }),
    ...(hasVersion && { kubernetesVersion }),
    ...(ipFamilies && targetChoiceOf(target)?.hasIpv6 && { ipFamilies }),
  };
}

/** What a table says takes the place of these answers. */
const fromTable = [
  'control',
  'compute',
  'ipFamilies',
  'controlNetwork',
  'controlNetwork6',
  'deployNetwork',
  'deployNetwork6',
] as const;
/** It only suggests these. */
const suggestedByTable = ['layout', 'podRange', 'podRange6', 'serviceRange', 'serviceRange6'] as const;

const table = createStore<{ readonly listed?: TablePreview }>(() => ({}));

const picked = (values: WizardValues, fields: readonly WizardField[]): Partial<WizardValues> =>
  Object.fromEntries(fields.map((field) => [field, values[field]]));

/** The answers on which it depends how a table is read. */
export function tableQuestion(): Partial<ClusterOptions> {
  const { target, layout, engine } = fitting(answers.getState());
  return { target, layout, engine };
}

export function besideTable(options: ClusterOptions): Partial<ClusterOptions> {
  return Object.fromEntries(
    Object.entries(options).filter(([name]) => !fromTable.some((field) => field === name)),
  );
}

function withSuggestions(answered: Partial<WizardValues>): WizardValues {
  const { listed } = table.getState();
  const values = listed && asTyped(listed.options);
  const given = values
    ? {
        ...picked(values, [...suggestedByTable, ...(listed.hasDomain ? (['domain'] as const) : [])]),
        ...answered,
        ...picked(values, fromTable),
      }
    : answered;
  const typed = fitting(given);
  const { data } = typedOptions.safeParse({ ...asTyped(completeOptions()), ...typed });
  if (!data) return asTyped(completeOptions());
  const { target, name, control, compute, layout } = data;
  return { ...asTyped(completeOptions({ target, name, control, compute, layout })), ...typed };
}

export function useWizardForm(): WizardForm {
  return useForm({
    resolver: zodResolver(validOptions),
    defaultValues: withSuggestions(answers.getState()),
    mode: 'onTouched',
  });
}

/** Keeps an answer, and brings the other fields up to date, and the errors that are showing. */
export function followAnswer(form: WizardForm, changed: WizardField): void {
  answers.setState({ [changed]: form.getValues(changed) });
  const typed = answers.getState();
  const suggested = withSuggestions(typed);
  for (const field of followers) if (!(field in typed)) form.setValue(field, suggested[field]);
  if (changed === 'target')
    for (const field of ['engine', 'kubernetesVersion', 'ipFamilies'] as const)
      form.setValue(field, suggested[field]);
  const showing = typedOptions.keyof().options.filter((field) => form.getFieldState(field).invalid);
  if (showing.length > 0) void form.trigger(showing);
}

/** Fills the fields from a table, or without one as they were before it. */
export function followTable(form: WizardForm, listed: TablePreview | undefined): void {
  if (listed === table.getState().listed) return;
  table.setState({ listed });
  const suggested = withSuggestions(answers.getState());
  for (const field of [...fromTable, ...suggestedByTable, ...followers])
    form.setValue(field, suggested[field]);
  void form.trigger(judgedByOthers);
}
