import type { Draft } from '../../../edit/draft';
import type { FormSetting } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { listed } from '../../../findings/wording';
import { type Setting, wholeCluster } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { positionAt } from '../../../yaml/locate';
import { parseYaml } from '../../../yaml/parse';
import { printYaml } from '../../../yaml/print';
import { pythonStr, sameValue } from '../../../yaml/python';
import { dig, isList, isMapping, type Value } from '../../../yaml/value';
import { lackingFields, secretAdvice, secretPaths } from './object-faults';

/** The documents of a typed text, less the empty ones. */
function documentsIn(draft: Draft, text: string): Value[] {
  let linesBefore = 0;
  const documents = text.split(/^---(?=[ \t]*(?:#.*)?\r?$)/m).flatMap((part) => {
    const { value, errors } = parseYaml(`${part}\n`.replace(/\n\n$/, '\n'));
    const [error] = errors;
    if (error)
      throw new Refusal(`Line ${linesBefore + positionAt(part, error.start).line}: ${error.message}`);
    linesBefore += part.split('\n').length - 1;
    return value === null ? [] : [value];
  });
  const commentsIn = (each: string): number => each.match(/(^|\s)#/gm)?.length ?? 0;
  if (commentsIn(text) > commentsIn(printYaml(documents)))
    draft.note('The comments are not kept. To have some, write them in the model’s file.');
  return documents;
}

/** What is typed is text, but what was left as it was shown keeps its `${…}`. */
function asRaw(typed: Value, shown: Value | undefined, raw: Value | undefined): Value {
  if (raw !== undefined && sameValue(typed, shown)) return raw;
  if (typeof typed === 'string') return escapeReferences(typed);
  if (isList(typed)) {
    const before = isList(shown) ? shown : [];
    return typed.map((item, own) => {
      const same = before.findIndex((each) => sameValue(each, item));
      const index = same < 0 ? own : same;
      return asRaw(item, dig(shown, index), dig(raw, index));
    });
  }
  if (!isMapping(typed)) return typed;
  return new Map(
    [...typed].map(([key, item]) => {
      if (/^[~=]/.test(pythonStr(key)))
        throw new Refusal(`reclass cannot hold the key ${pythonStr(key)}, which starts with ~ or =.`);
      const within = (whole: Value | undefined): Value | undefined =>
        isMapping(whole) ? whole.get(key) : undefined;
      return [key, asRaw(item, within(shown), within(raw))];
    }),
  );
}

/** One that the model has already is for `check` to report, and must not lock the field. */
function refuseNewSecrets(typed: Value, shown: Value | undefined): void {
  const path = secretPaths(typed).find((each) => !sameValue(dig(typed, ...each), dig(shown, ...each)));
  const name = path?.filter((step) => typeof step === 'string').join('.');
  if (name !== undefined)
    throw new Refusal(`${name} is a secret, which must stay out of the model. ${secretAdvice}`);
}

function typedValues(draft: Draft, text: string): Value {
  const [values = new Map(), second] = documentsIn(draft, text);
  if (second !== undefined || !isMapping(values))
    throw new Refusal('Type keys with their values, as in a values.yaml.');
  return values;
}

function typedObjects(draft: Draft, text: string): Value {
  const objects = documentsIn(draft, text).flatMap((each) => (isList(each) ? each : [each]));
  if (objects.length === 0) throw new Refusal('Type at least one object.');
  for (const [index, object] of objects.entries()) {
    const lacking = lackingFields(object);
    if (lacking.length > 0) throw new Refusal(`Object ${index + 1} has no ${listed(lacking, 'or')}.`);
  }
  return objects;
}

/** Typed YAML as the model is to hold it. */
export function rawYaml(
  draft: Draft,
  kind: 'values' | 'objects',
  text: string,
  shown?: Value,
  raw?: Value,
): Value {
  const typed = (kind === 'values' ? typedValues : typedObjects)(draft, text);
  refuseNewSecrets(typed, shown);
  return asRaw(typed, shown, raw);
}

/** A field that shows a chart's values, or a manifest's objects, as YAML. */
export function yamlField(setting: Setting, kind: 'values' | 'objects'): FormSetting {
  const { keys } = setting;
  return {
    ...setting,
    input: { kind: 'text', multiline: true },
    // Half-typed YAML often means something else.
    deliberate: true,
    read(project) {
      const { value = null } = readField(project, wholeCluster, keys);
      if (value === null || (isMapping(value) && value.size === 0)) return '';
      return (kind === 'objects' && isList(value) ? value : [value])
        .map((each) => printYaml(each))
        .join('---\n');
    },
    write(draft, _, text) {
      const { value, raw, layers } = readField(draft.project, wholeCluster, keys);
      const wanted = rawYaml(draft, kind, typeof text === 'string' ? text : '', value, raw);
      const isEmpty = isMapping(wanted) && wanted.size === 0;
      // Mappings of several classes would be merged, and keep what was deleted here.
      if (isEmpty || (kind === 'values' && layers.length > 1)) unsetField(draft, wholeCluster, keys);
      if (!isEmpty) writeField(draft, wholeCluster, keys, wanted);
    },
  };
}
