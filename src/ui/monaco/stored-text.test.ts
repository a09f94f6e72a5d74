import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editOf, lineChanges } from './line-changes';
import { editStoredText, shownText } from './stored-text';

const at = (startLineNumber, startColumn, endLineNumber = startLineNumber, endColumn = startColumn) => ({
  startLineNumber,
  startColumn,
  endLineNumber,
  endColumn,
});

describe('an edit made in Monaco', () => {
  const stored = '\uFEFFa: 1\r\nb: 2\nc: 3\r\nd: 4';

  it('keeps the BOM and every line ending', () => {
    expect(shownText(stored)).toBe('a: 1\nb: 2\nc: 3\nd: 4');
    const edits = [
      { range: at(1, 1, 1, 2), text: 'x' },
      { range: at(3, 4, 3, 5), text: '33' },
    ];
    expect(editStoredText(stored, edits)).toBe('\uFEFFx: 1\r\nb: 2\nc: 33\r\nd: 4');
  });

  it('ends a new line as its neighbour ends', () => {
    expect(editStoredText(stored, [{ range: at(2, 5), text: '\nn: 0' }])).toContain('b: 2\nn: 0\nc');
    expect(editStoredText(stored, [{ range: at(4, 5), text: '\nn: 0' }])).toContain('d: 4\r\nn: 0');
  });

  it('joins lines across a CRLF', () => {
    expect(editStoredText(stored, [{ range: at(1, 5, 2, 1), text: '' }])).toMatch(/^\uFEFFa: 1b: 2\nc/);
  });
});

describe('following a text', () => {
  it('touches only the characters that differ', () => {
    const changes = lineChanges('a: 1\nb: 22\nc: 3\nd: 4\n', 'a: 1\nb: 25\nc: 3\n');
    expect(changes.map(editOf)).toEqual([
      { range: at(2, 5, 2, 6), text: '5' },
      { range: at(4, 1, 5, 1), text: '' },
    ]);
    expect(changes.map(({ newLine, added }) => [newLine, added.length])).toEqual([
      [2, 1],
      [4, 0],
    ]);
  });

  it('arrives at the new text from any old one', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\n', '😀', '😁'), maxLength: 30 });
    const arrives = (before, after) => {
      expect(editStoredText(before, lineChanges(before, after).map(editOf))).toBe(after);
    };
    fc.assert(fc.property(text, text, arrives), { seed: 1, numRuns: 500 });
    const numbered = (word) => Array.from({ length: 800 }, (_, line) => `${word} ${line}\n`).join('');
    arrives(numbered('old'), numbered('new'));
  });
});
