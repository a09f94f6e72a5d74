import { pairsField } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { nearest } from '../../../findings/nearest';
import { suggesting } from '../../../findings/wording';
import type { Project } from '../../../project/project';
import { withoutMark } from '../../../reclass/key-marks';
import type { Scope } from '../../../spec/cluster-node';
import type { KnownName } from '../../../spec/input';
import { entriesOf } from '../../../yaml/plain';
import { isMapping, type Value } from '../../../yaml/value';
import { kubeletFacts } from '../../programs/kubelet-facts';
import { fieldsOf, type GoField } from '../../programs/schema';
import { rowsAt } from '../../programs/tables';
import { keysAt } from './field-at';
import { minorIn } from './flags-field';
import { holdsMappings, oneLineText, typedValue, typeNames } from './typed-value';

// Any field of KubeletConfiguration, by its path with dots: `logging.format`, `evictionSoft.memory.available`.

interface Found {
  readonly steps: string[];
  readonly field?: GoField;
}

/** The name of a map's entry may hold dots itself. */
function find(within: GoField | undefined, name: string): Found {
  if (within?.type !== 'struct') return { steps: [name], field: within?.children.get('*') };
  const [first = '', ...rest] = name.split('.');
  const field = within.children.get(first);
  if (!field || rest.length === 0) return { steps: [name], field };
  const below = find(field.type === 'list' ? undefined : field, rest.join('.'));
  return { ...below, steps: [first, ...below.steps] };
}

const isGroup = (field: GoField | undefined): field is GoField =>
  field?.type === 'struct' || field?.type === 'map';

function namesSet(within: GoField, raw: Value | undefined): string[] {
  return entriesOf(raw).flatMap(([key, value]) => {
    const name = withoutMark(key);
    const field = within.children.get(name);
    return isGroup(field) && isMapping(value)
      ? namesSet(field, value).map((each) => `${name}.${each}`)
      : name;
  });
}

function knownNames(field: GoField, minor: number, name = field.row, help = field.help): KnownName[] {
  if (field.type === 'struct') return [...field.children.values()].flatMap((each) => knownNames(each, minor));
  const each = field.children.get('*');
  if (field.type === 'map' && each) {
    // Where the names are the user's own, the completion ends at the dot.
    const entries = field.gates ? [...rowsAt(field.gates, minor).keys()] : (field.names ?? ['']);
    return entries.flatMap((entry) => knownNames(each, minor, `${name}.${entry}`, help));
  }
  const type = holdsMappings(field) ? 'list, as JSON' : (typeNames[field.type] ?? field.type);
  const values = field.type === 'bool' ? ['true', 'false'] : (field.choices ?? each?.choices);
  const usual = field.default === undefined ? undefined : `The default is ${String(field.default)}.`;
  return [{ name, type, values, help: [help, usual].filter(Boolean).join(' ') }];
}

/** `elsewhere` says, for each name that has a field of its own, where that is. */
export function otherFields(
  project: Project,
  scope: Scope,
  elsewhere: ReadonlyMap<string, string>,
): FormSetting {
  const minor = minorIn(project);
  const [schema, ofAnyVersion] = [fieldsOf(kubeletFacts, minor), fieldsOf(kubeletFacts)];
  const isOurs = (name: string): boolean => name === 'apiVersion' || name === 'kind';
  const known = knownNames(schema, minor).filter(({ name }) => !isOurs(name));
  const keysOf = (name: string): FormSetting['keys'] => keysAt('kubelet', ...find(ofAnyVersion, name).steps);
  return {
    id: 'kubelet',
    label: 'Other fields',
    help: `Any other field of KubeletConfiguration in 1.${minor}, with dots for a nested one, such as logging.format.`,
    input: {
      kind: 'pairs',
      noun: 'field',
      keyFormat: 'key',
      names: known.filter(({ name }) => !elsewhere.has(name)),
    },
    ...pairsField(project, scope, {
      mappings: keysAt('kubelet'),
      namesIn: (raw) => namesSet(ofAnyVersion, raw),
      keysOf,
      show: oneLineText,
      isHidden: (name) => elsewhere.has(name),
      write(draft, { key, value }) {
        const { field, steps } = find(schema, key);
        const place = elsewhere.get(key);
        if (place) throw new Refusal(`${key} has a field of its own: ${place}. Type it there.`);
        if (!field || isOurs(key) || steps.includes('')) {
          const near = nearest(
            key,
            known.map(({ name }) => name),
          );
          throw new Refusal(`The kubelet of 1.${minor} has no setting ${key}${suggesting(near?.name)}`);
        }
        if (isGroup(field)) {
          const [example] = knownNames(field, minor);
          throw new Refusal(
            `${key} is a group. Name one field in it, such as ${example?.name ?? `${key}.name`}.`,
          );
        }
        writeField(draft, scope, keysOf(key), typedValue(field, key, value));
      },
    }),
  };
}
