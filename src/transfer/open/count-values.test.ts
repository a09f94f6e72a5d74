import { expect, test } from 'vitest';
import { entriesFrom, link, openEntries, tinyModel } from '../../test-support/entries';
import { lendLayers } from './lend-layers';

const list = `parameters:\n  a:\n${'  - x\n'.repeat(200_000)}`;
const flow = `parameters:\n  a: [${'x,'.repeat(200_000)}]`;
const aliased = `a: &a [${Array(50).fill('x')}]\nb: &b [${Array(50).fill('*a')}]\nc: [${Array(70).fill('*b')}]\n`;
const copies = (count, content, folder = 'classes') =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/c${index}.yml`, content]));
const open = (files) => openEntries(entriesFrom({ ...tinyModel, ...files }));
const refusal = /more than 650,000 values.*classes\/(system\/)?(big|c0)\.yml/;

test.each([
  ['lists', copies(4, list)],
  ['brackets', copies(4, flow)],
  ['aliases', copies(4, aliased)],
  ['links', { 'classes/big.yml': list, ...copies(3, link('big.yml')) }],
])('files that are each small enough are refused for the values in their %s', (_, files) => {
  expect(() => open(files)).toThrow(refusal);
  expect(() => open(Object.fromEntries(Object.entries(files).slice(0, 3)))).not.toThrow();
});

test('references count as values', () => {
  const references = `a: ${'${b}'.repeat(200_000)}`;
  expect(() => open(copies(4, references))).toThrow(refusal);
});

test('files that need the slow reader are refused for their tokens', () => {
  const comments = '#\n'.repeat(180_000);
  expect(() => open(copies(3, `a: 1\n${comments}`))).not.toThrow();
  expect(() => open(copies(3, `a:\t1\n${comments}`))).toThrow(/more than 1,000,000 tokens/);
});

test('a lent layer counts with the model', () => {
  const { model } = open(copies(2, list));
  expect(() => lendLayers(model, entriesFrom(copies(2, list, 'classes/system')))).toThrow(refusal);
});
