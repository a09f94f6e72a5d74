import { zodResolver } from '@hookform/resolvers/zod';
import { useForm, type UseFormReturn } from 'react-hook-form';
import { z } from 'zod';
import { engineNames } from '../../cluster/engines/engine';
import { optionProblems } from '../../cluster/scaffold/option-problems';
import { type ClusterOptions, completeOptions, layoutNames } from '../../cluster/scaffold/options';

// The page's content security policy forbids the code that zod would otherwise compile.
z.config({ jitless: true });

const text = z.string().trim();
/** Anything but digits becomes NaN, which `optionProblems` names with the range to type. */
const count = text.transform((typed) => (/^\d+$/.test(typed) ? Number(typed) : NaN));

const typedOptions = z.object({
  name: text,
  domain: text,
  control: count,
  compute: count,
  engine: z.enum(engineNames),
  layout: z.enum(layoutNames),
  firstNic: text,
  secondNic: text,
  deployVlan: count,
  controlVlan: count,
  controlNetwork: text,
  deployNetwork: text,
  podRange: text,
  serviceRange: text,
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

export function useWizardForm(): WizardForm {
  return useForm({
    resolver: zodResolver(validOptions),
    defaultValues: asTyped(completeOptions()),
    mode: 'onTouched',
  });
}

/** Brings the fields that the user has not typed in up to date, and the errors that are showing. */
export function followAnswers(form: WizardForm, typedIn: ReadonlySet<WizardField>): void {
  const { name, control, compute, layout } = optionsIn(form.getValues());
  const suggested = completeOptions({ name, control, compute, layout });
  for (const field of followers) if (!typedIn.has(field)) form.setValue(field, suggested[field]);
  const showing = typedOptions.keyof().options.filter((field) => form.getFieldState(field).invalid);
  if (showing.length > 0) void form.trigger(showing);
}
