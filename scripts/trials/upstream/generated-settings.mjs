import { readFileSync } from 'node:fs';
import { projectPath, version } from './trial-model.mjs';

const data = JSON.parse(readFileSync(projectPath('src/targets/programs/upstream-data.json'), 'utf8'));
const minor = Number(version.split('.')[1]);

/** Each name that any version has, with its value in the real programs' version, if it has one there. */
export function rowsOf(table) {
  return Object.entries(data[table].rows).map(([name, changes]) => [
    name,
    Object.entries(changes).findLast(([since]) => Number(since) <= minor)?.[1] ?? undefined,
  ]);
}

/** The fields of a table, as `{ steps, type, choices }`. One that this version lacks has the type `absent`. */
export function fieldsOf(table) {
  return rowsOf(table).map(([row, text = 'absent']) => {
    const [type, ...choices] = text.replace(/^[*!]/, '').split(' ');
    return { row, steps: row.split('.'), type, choices };
  });
}

const integers = ['7', '0', '-1', '3.0', '"5"'];
const numbers = ['0.5', '0', '"0.5"'];
const samples = {
  bool: ['true', 'false', '"true"'],
  int32: integers,
  int64: integers,
  uint32: integers,
  float32: numbers,
  float64: numbers,
  string: ['some-text', '""', '5'],
  duration: ['90s', '0s', '-1s', '5'],
  nanoseconds: ['90s', '5', '"5"'],
  quantity: ['1Ki', '0', '1KB'],
  time: ['tomorrow'],
  struct: ['{}', 'text'],
  map: ['[a]'],
  list: ['text'],
  absent: ['1'],
};

const entryNames = {
  eviction: 'memory.available',
  Reserved: 'memory',
  limits: 'memory',
  featureGates: 'MemoryQoS',
};

/** YAML that puts a value at a field. */
export function nested(fields, { steps }, value) {
  return steps.reduceRight((inner, step, index) => {
    if (step !== '*') return `{${step}: ${inner}}`;
    const parent = steps.slice(0, index).join('.');
    if (fields.find(({ row }) => row === parent).type === 'list') return `[${inner}]`;
    const name = Object.entries(entryNames).find(([part]) => parent.includes(part))?.[1] ?? 'name';
    return `{${name}: ${inner}}`;
  }, value);
}

/** For every field, values of the right type and of wrong ones, as `{ row, yaml }`. */
export function fieldSettings(table) {
  const fields = fieldsOf(table);
  return (
    fields
      // The pillar's extraArgs has a shape of its own, and every extraEnvs has the same fields.
      .filter(({ row }) => !/extraArgs|^(?!apiServer).*extraEnvs\./.test(row))
      .flatMap((field) =>
        [...samples[field.type], ...field.choices].map((value) => ({
          row: field.row,
          yaml: nested(fields, field, value),
        })),
      )
  );
}

/** Each locked or absent gate turned over, and then all of the others at once. */
export function gateSettings(table) {
  const isRecent = (name) => Object.keys(data[table].rows[name]).some((since) => Number(since) >= 33);
  const gates = rowsOf(table).filter(([name, state]) => !/^All[AB]/.test(name) && (state || isRecent(name)));
  const turned = ([name, state]) => `${name}: ${!state?.includes(' on')}`;
  const isFree = ([, state]) => state && !state.includes('locked');
  const groups = [...gates.filter((gate) => !isFree(gate)).map((gate) => [gate]), gates.filter(isFree)];
  return groups.map((group) => ({ yaml: `{featureGates: {${group.map(turned).join(', ')}}}` }));
}
