import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toJson } from '../yaml/json';
import { faultLines, inventoryOf } from './test-support/inventories';

/** JSON.parse would make `3.0` of `3` and round a large integer, so numbers are kept as they are spelt. */
function parseExactly(json) {
  return JSON.parse(
    json.replace(/"(?:[^"\\]|\\.)*"|(-?\d[\d.e+-]*)/g, (all, number) => (number ? `"#${number}"` : all)),
  );
}

const cases = parseExactly(readFileSync(new URL('test-data/reclass.json', import.meta.url), 'utf8'));

test.each(cases.filter(({ error }) => !error))('resolves as reclass did: $name', (recorded) => {
  const { classes, applications, environment, exports, parameters, faults } = inventoryOf(
    recorded.files,
  ).resolve(recorded.node);
  expect(faults).toEqual([]);
  const fields = new Map(Object.entries({ classes, applications, environment, exports, parameters }));
  expect(parseExactly(toJson(fields))).toEqual(recorded.expect);
});

test.each(cases.filter(({ error }) => error))('refuses as reclass did: $name', ({ files, node, error }) => {
  const lines = faultLines(inventoryOf(files).resolve(node));
  expect(lines).not.toEqual([]);
  for (const word of error.mentions) expect(lines.join('\n')).toContain(word);
});
