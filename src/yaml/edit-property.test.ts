import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasRealReclass, python } from '../test-support/real-reclass';
import { editYaml } from './edit';
import { toJson } from './json';
import { locate } from './locate';
import { parseYaml } from './parse';
import { sameValue } from './python';
import { Float, isList, isMapping } from './value';

const sample = `# A model in many styles
classes:
- a.b   # first
-   c.d
parameters:
    _param:
        plain: text  # trailing
        single: 'it''s'
        double: "two
          lines"
        empty:
        number: 0x1F

        # above
        flow: {a: 1, b: [x, 'y', {c: d}], e: }
        none: []
    twice: 1
    twice: 2
    items:
      - name: one   # compact
        port: 1
      - - nested
        - list
      -
        own: line
      -
    below:
        on its own line
    folded: >-
        some
        text
    last: |
        literal
`;
const documents = [sample, sample.replaceAll('\n', '\r\n'), `\ufeff${sample}`, sample.trimEnd()];

const pieces = [
  ...['yes', 'No', '~', 'null', '1.10', '08', '1e3', '1:30', '52:54:00:12:34:56', '2018-13-45', '2018-01-02'],
  ...['=', '<<', '- ', ': ', ' #', '---', '${a:b}', '<b>', '\u0085', '\u2028', '\ufeff', '\u00a0', '😀'],
  ...`'"\\\n\r\t\0 ,[]{}&*!|>%@?:-#a1.`,
];
const text = fc.oneof(
  fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary', maxLength: 6 }),
);
const scalar = fc.oneof(
  { arbitrary: text, weight: 5 },
  fc.constantFrom(null, true, false, 2n ** 70n),
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => new Float(number)),
);
const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: scalar, weight: 3 },
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 3 }).map((entries) => new Map(entries)),
  ),
}));

function pathsIn(value) {
  const members = isMapping(value) ? [...value] : isList(value) ? [...value.entries()] : [];
  return members.flatMap(([step, item]) => [[step], ...pathsIn(item).map((path) => [step, ...path])]);
}

/** The oracle: the same edit on plain values. `change` returns undefined to remove. */
function changed(value, [step, ...rest], change) {
  const old = isList(value) ? value[step] : value.get(step);
  const child = rest.length > 0 ? changed(old, rest, change) : change(old);
  let result;
  if (isList(value)) result = child === undefined ? value.toSpliced(step, 1) : value.with(step, child);
  else {
    result = new Map(value).set(step, child);
    if (child === undefined) result.delete(step);
  }
  return (result.size ?? result.length) === 0 ? undefined : result;
}

function planEdit(value, { kind, pick, key, item }) {
  const paths = pathsIn(value);
  const path = paths[pick % paths.length];
  const old = path.reduce((parent, step) => (isList(parent) ? parent[step] : parent.get(step)), value);
  if (kind === 'remove') return [{ remove: path }, changed(value, path, () => undefined)];
  if (kind === 'add' && isMapping(old)) {
    return [{ set: [...path, key], value: item }, changed(value, [...path, key], () => item)];
  }
  if (kind === 'add' && isList(old)) {
    const index = pick % (old.length + 1);
    return [{ append: path, value: item, index }, changed(value, path, () => old.toSpliced(index, 0, item))];
  }
  const first = isMapping(old) ? [...old.keys()][0] : undefined;
  if (kind === 'rename' && first !== undefined && !old.has(key)) {
    const renamed = new Map([...old].map(([name, child]) => [name === first ? key : name, child]));
    return [{ rename: [...path, first], to: key }, changed(value, path, () => renamed)];
  }
  return [{ set: path, value: item }, changed(value, path, () => item)];
}

const step = fc.record({
  kind: fc.constantFrom('set', 'remove', 'add', 'rename'),
  pick: fc.nat(10_000),
  key: text,
  item: anyValue,
});
const editedDocument = fc
  .tuple(fc.constantFrom(...documents), fc.array(step, { minLength: 1, maxLength: 5 }))
  .map(([document, steps]) => {
    const edits = [];
    let expected = parseYaml(document).value;
    for (const one of steps) {
      const [edit, next] = planEdit(expected, one);
      if (next === undefined) break;
      edits.push(edit);
      expected = next;
    }
    return { document, edits, expected };
  });
const options = { seed: 4, numRuns: Number(process.env.RUNS ?? 400) };

describe('any edit', () => {
  it('of one scalar changes the bytes of that scalar alone', () => {
    fc.assert(
      fc.property(fc.constantFrom(...documents), fc.nat(), scalar, (document, pick, value) => {
        const before = parseYaml(document);
        const paths = pathsIn(before.value).filter((path) => locate(before, path).value.kind === 'scalar');
        const path = paths[pick % paths.length];
        const { start, end } = locate(before, path).value;
        const edited = editYaml(document, [{ set: path, value }]);
        expect(
          sameValue(
            parseYaml(edited).value,
            changed(before.value, path, () => value),
          ),
        ).toBe(true);
        expect(edited.slice(0, start)).toBe(document.slice(0, start));
        expect(edited.slice(edited.length - (document.length - end))).toBe(document.slice(end));
      }),
      options,
    );
  });

  it('in a batch reads back as asked, with the line endings kept', () => {
    fc.assert(
      fc.property(editedDocument, ({ document, edits, expected }) => {
        const edited = editYaml(document, edits);
        expect(sameValue(parseYaml(edited).value, expected)).toBe(true);
        expect(edited).toContain('# A model in many styles');
        expect(edited).not.toMatch(document.includes('\r') ? /(?<!\r)\n/ : /\r/);
      }),
      options,
    );
  });

  it.runIf(hasRealReclass())('reads back the same in PyYAML, with either of its loaders', () => {
    const cases = fc
      .sample(editedDocument, { ...options, seed: 5 })
      .map(({ document, edits, expected }) => [editYaml(document, edits), toJson(expected)]);
    const program = `
import json, sys, yaml
spell = lambda value: json.dumps(value, sort_keys=True)
loaders = [yaml.SafeLoader, getattr(yaml, 'CSafeLoader', yaml.SafeLoader)]
print(json.dumps([text for text, value in json.load(sys.stdin.buffer) for loader in loaders
                  if spell(yaml.load(text, loader)) != spell(json.loads(value))]))`;
    const result = spawnSync(python, ['-c', program], { input: JSON.stringify(cases), encoding: 'utf8' });
    expect(result.stderr).toBe('');
    expect(JSON.parse(result.stdout)).toEqual([]);
  });
});
