import { expect, it } from 'vitest';
import { applyChange } from '../edit/apply-change';
import { projectOf } from '../test-support/changing';
import { replaceInFiles } from './replace-in-files';

function replace(files, search, replacement, revealSecrets = false) {
  const project = projectOf(new Map(Object.entries(files)));
  const { edits, notes } = applyChange(project, replaceInFiles, { search, replacement, revealSecrets });
  return { edits: Object.fromEntries(edits), notes: notes.map(({ message }) => message) };
}

it('replaces every match as text, and keeps the mark and the line ends', () => {
  const files = { 'classes/a.yml': '\uFEFFa: 1.0 1.0\r\nb: 100\r\n', 'classes/b.yml': 'c: 2\n' };
  expect(replace(files, '1.0', '$&x').edits).toEqual({ 'classes/a.yml': '\uFEFFa: $&x $&x\r\nb: 100\r\n' });
});

it('minds case only where the search has a capital', () => {
  const files = { 'README.md': 'Lab lab' };
  expect(['lab', 'Lab'].map((search) => replace(files, search, 'x').edits['README.md'])).toEqual([
    'x x',
    'x lab',
  ]);
});

it('leaves hidden secrets and the shared layers, and says so', () => {
  const files = {
    'classes/a.yml': 'host: ctl01\nadmin_password: 01x01 # 01\n',
    'classes/system/a.yml': 'a: "01"',
  };
  expect(replace(files, '01', '02')).toEqual({
    edits: { 'classes/a.yml': 'host: ctl02\nadmin_password: 01x01 # 02\n' },
    notes: [expect.stringContaining('within a secret'), expect.stringContaining('classes/system')],
  });
  expect(replace(files, '01', '02', true).edits['classes/a.yml']).toContain('02x02');
});
