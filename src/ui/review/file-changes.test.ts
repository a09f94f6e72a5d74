import { describe, expect, it } from 'vitest';
import { countLines, fileChanges, kindOf, maskedSides } from './file-changes';

describe('changed files', () => {
  it('are sorted and counted, less those that end up the same', () => {
    const before = new Map(Object.entries({ b: 'x\ny\n', c: 'gone\n', d: 'same' }));
    const changes = fileChanges(
      before,
      new Map(Object.entries({ d: 'same', c: null, b: 'x\nz\nw\n', a: '' })),
    );
    expect(changes.map((change) => [change.file, kindOf(change), countLines(change)])).toEqual([
      ['a', 'added', { added: 0, removed: 0 }],
      ['b', 'changed', { added: 2, removed: 1 }],
      ['c', 'deleted', { added: 0, removed: 1 }],
    ]);
  });

  it('show that a secret changed, and neither of its values', () => {
    const change = {
      file: 'a.yml',
      before: 'a_token: one\nb_token: two\n',
      after: 'a_token: one\nb_token: 2\n',
    };
    expect(maskedSides(change)).toEqual([
      'a_token: ••••••••\nb_token: ••••••••\n',
      'a_token: ••••••••\nb_token: •••••••• (new)\n',
    ]);
  });
});
