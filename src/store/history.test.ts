import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modelOf } from '../project/model';
import { mostSteps, record, stepBack, stepForward } from './history';

const model = (files) => modelOf(new Map(Object.entries(files)));
const start = { model: model({ 'a.yml': '' }), past: [], future: [] };
const typed = (history, text, time, key = 'a') =>
  record(history, 'Type', model({ 'a.yml': text }), { key, time });

test('undo and redo pass through every model that there has been', () => {
  const files = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.constantFrom('', '1', '2'));
  const anyModel = fc
    .tuple(files, files, fc.constantFrom(undefined, 'x', 'y'))
    .map(([own, lent, cluster]) => ({ ...model(own), layers: model(lent).files, cluster }));
  fc.assert(
    fc.property(fc.array(anyModel), (models) => {
      let history = start;
      const seen = [start.model];
      for (const next of models) {
        const recorded = record(history, 'Edit', next);
        if (recorded !== history) seen.push(next);
        history = recorded;
      }
      for (const expected of seen.toReversed()) {
        expect(history.model).toEqual(expected);
        history = stepBack(history);
      }
      for (const expected of seen) {
        expect(history.model).toEqual(expected);
        history = stepForward(history);
      }
    }),
    { seed: 1 },
  );
});

test('an edit that changes nothing is no step', () => {
  expect(record(start, 'Edit', model({ 'a.yml': '' }))).toBe(start);
});

test('an edit after an undo drops what could be redone', () => {
  expect(typed(stepBack(typed(start, 'x', 0)), 'y', 1).future).toEqual([]);
});

test('typing without a pause is one step', () => {
  const history = typed(typed(typed(start, 'a', 0), 'ab', 1000), 'abc', 2000);
  expect(history.past).toHaveLength(1);
  expect(stepBack(history).model).toEqual(start.model);
});

test('a pause, or another field, starts a new step', () => {
  expect(typed(typed(start, 'a', 0), 'ab', 5000).past).toHaveLength(2);
  expect(typed(typed(start, 'a', 0), 'ab', 10, 'other').past).toHaveLength(2);
});

test('typing that ends where it began leaves no step', () => {
  expect(typed(typed(start, 'a', 0), '', 10).past).toEqual([]);
});

test('the oldest steps go once the history is full', () => {
  let history = start;
  for (let step = 0; step <= mostSteps; step++) history = record(history, `${step}`, model({ a: `${step}` }));
  expect(history.past).toHaveLength(mostSteps);
  expect(history.past[0].label).toBe('1');
});
