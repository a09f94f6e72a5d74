import { z } from 'zod';
import { type Format, formats } from '../../spec/formats';
import type { FieldValue, ListInput, Pair, PairsInput, Prompt } from '../../spec/input';

export type FieldSchema = z.ZodType<FieldValue, FieldValue>;

function problemWith(text: string, format: Format | undefined): string | undefined {
  return format && formats[format](text);
}

export function textSchema(problem: (text: string) => string | undefined): z.ZodString {
  return z
    .string()
    .trim()
    .superRefine((text, context) => {
      const message = problem(text);
      if (message) context.addIssue({ code: 'custom', message });
    });
}

const repeated = (text = ''): string => `${text} is here twice. Remove one.`;

/** A flag may be typed as on a command line: with its dashes, and with its value after `=`. */
function asFlag({ key, value }: Pair): Pair {
  const [, name = key, given = ''] = (value ? /^-*(.*)$/ : /^-*(.*?)(?:[= ]+(.*))?$/).exec(key) ?? [];
  return { key: name, value: value || given };
}

function listSchema({ noun, format, max = Infinity }: ListInput, optional: boolean | undefined): FieldSchema {
  return z
    .array(textSchema((text) => (text ? problemWith(text, format) : undefined)))
    .superRefine((items, context) => {
      const index = items.findIndex((item, at) => item && format !== 'command' && items.indexOf(item) < at);
      if (index >= 0) context.addIssue({ code: 'custom', message: repeated(items[index]), path: [index] });
    })
    .transform((items) => items.filter(Boolean))
    .refine((items) => optional || items.length > 0, `Add at least one ${noun}.`)
    .refine((items) => items.length <= max, `Keep to ${max}: no more are used.`);
}

function pairsSchema({ noun, keyFormat, format }: PairsInput): FieldSchema {
  return z
    .array(
      z
        .object({ key: z.string().trim(), value: z.string().trim() })
        .transform((pair) => (keyFormat === 'flag' ? asFlag(pair) : pair)),
    )
    .superRefine((pairs, context) => {
      for (const [index, { key, value }] of pairs.entries()) {
        if (!key && !value) continue;
        const isRepeat = pairs.findIndex((pair) => pair.key === key) < index;
        const keyProblem = isRepeat ? repeated(key) : problemWith(key, keyFormat);
        const message = keyProblem ?? (value ? problemWith(value, format) : `Type a value for this ${noun}.`);
        if (message)
          context.addIssue({ code: 'custom', message, path: [index, keyProblem ? 'key' : 'value'] });
      }
    })
    .transform((pairs) => pairs.filter(({ key }) => key));
}

/** Validates a control's value, trims it and drops its blank rows. The page and the worker both use it. */
export function schemaOf({ input, optional }: Prompt): FieldSchema {
  const unlessLeftEmpty = (problem: (text: string) => string | undefined): z.ZodString =>
    textSchema((text) =>
      optional && !text ? undefined : (problem(text) ?? (text ? undefined : 'Type a value.')),
    );
  switch (input.kind) {
    case 'switch':
      return z.boolean();
    case 'list':
      return listSchema(input, optional);
    case 'pairs':
      return pairsSchema(input);
    case 'choice':
      return unlessLeftEmpty((text) =>
        input.choices.some(({ value }) => value === text) ? undefined : 'Choose one from the list.',
      );
    case 'integer':
      return unlessLeftEmpty((text) =>
        /^\d+$/.test(text) && Number(text) >= input.min && Number(text) <= input.max
          ? undefined
          : `Type a whole number from ${input.min} to ${input.max}.`,
      );
    case 'text': {
      if (input.multiline)
        return z.string().refine((text) => optional === true || text.trim() !== '', 'Type a value.');
      const text = unlessLeftEmpty((typed) => problemWith(typed, input.format));
      const offered = input.references?.map(({ value }) => value);
      return offered?.length ? z.union([text, z.object({ reference: z.enum(offered) })]) : text;
    }
  }
}
