import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectOf } from '../../test-support/changing';
import { labModel } from '../../test-support/lab-model';
import { planImport } from './plan-import';

const lab = projectOf(labModel());
const options = { seed: 9, numRuns: 400 };

const machine = fc.record({
  role: fc.constantFrom('control', 'compute'),
  again: fc.constantFrom('written', '"', '〃', ''),
  slot: fc.constantFrom('', '#'),
  note: fc.constantFrom('', 'new disk', '"', '19"', '"old', '"a, b; c"', '"two\nlines"', '# 4'),
  after: fc.constantFrom('', '', 'blank', 'header', 'Total', 'Rack-A', 'Spares', '# a comment', '-----'),
});

const sheets = fc
  .record({
    machines: fc.array(machine, { minLength: 1, maxLength: 6 }),
    others: fc.shuffledSubarray(['Slot', 'IP', 'BMC', 'Notes', 'deploy', 'PXE IP']),
    place: fc.nat(6),
    delimiter: fc.constantFrom(',', ';', '\t'),
    title: fc.boolean(),
  })
  .map(({ machines, others, place, delimiter, title }) => {
    const titles = others.toSpliced(place, 0, 'Host', 'Role');
    const rowOf = (cells) => titles.map((each) => cells[each] ?? '').join(delimiter);
    const lines = [...(title ? ['Hall B'] : []), titles.join(delimiter)];
    const nodes = machines.map(({ role, again, slot, note, after }, index) => {
      const cells = {
        Host: `n${index}`,
        Role: again !== 'written' && role === machines[index - 1]?.role ? again : role,
        Slot: `${slot}${index}`,
        IP: `172.20.1.${30 + index}`,
        BMC: `10.9.0.${30 + index}`,
        deploy: `172.20.0.${40 + index}`,
        'PXE IP': `172.20.0.${60 + index}`,
        Notes: note,
      };
      const line = lines.length + 1;
      lines.push(...rowOf(cells).split('\n'));
      if (after) lines.push({ blank: '', header: titles.join(delimiter) }[after] ?? rowOf({ Host: after }));
      return { line, role, cells };
    });
    return { text: lines.join('\n'), titles, nodes };
  });

test('every machine of an untidy sheet is read rightly or stops the import, and nothing else becomes a node', () => {
  let imported = 0;
  fc.assert(
    fc.property(sheets, ({ text, titles, nodes }) => {
      const { columns, rows } = planImport(lab, { text });
      expect(columns.map(({ title }) => title)).toEqual(titles);
      for (const { readAs, unread } of columns) expect(Boolean(readAs)).toBe(!unread?.reason);
      const stops = [...rows, ...columns.flatMap(({ unread }) => unread ?? [])];
      if (stops.some(({ action }) => action === 'ask' || action === 'error')) return;

      imported++;
      const given = (title, cells) => (titles.includes(title) ? cells[title] : expect.any(String));
      expect(rows.filter(({ action }) => action !== 'skip')).toMatchObject(
        nodes.map(({ line, role, cells }) => ({
          line,
          role,
          hostname: cells.Host,
          addresses: { control: given('IP', cells), deploy: given('deploy', cells) },
        })),
      );
      if (titles.includes('PXE IP')) expect(rows.flatMap(({ chosen }) => chosen ?? [])).toEqual([]);
    }),
    options,
  );
  expect(imported).toBeGreaterThan(40);
});

test('in any text, each line with a word is the header, a row of the plan, or inside a quoted cell', () => {
  const pieces = [
    'n1',
    'n2',
    '#',
    '"',
    '"',
    ',',
    ',',
    '\n',
    '\n',
    ' ',
    'Total',
    'control',
    '172.20.1.31',
    'ip',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (parts) => {
      const lines = `host,role,ip\n${parts.join('')}`.split('\n');
      const { headerLine, rows } = planImport(lab, { text: lines.join('\n') });
      const starts = [headerLine, ...rows.map(({ line }) => line)];
      lines.forEach((text, index) => {
        if (!/\w/.test(text) || starts.includes(index + 1)) return;
        const row = rows.findLast(({ line }) => line <= index);
        expect(lines[row.line - 1]).toContain('"');
        expect(row.reason).toBeTruthy();
      });
      for (const { action, reason } of rows) expect(Boolean(reason)).toBe(/skip|ask|error/.test(action));
    }),
    options,
  );
});
