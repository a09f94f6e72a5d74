import { expect, test } from 'vitest';
import { engines } from './all-engines';
import { classTemplate, saltParts } from './salt-parts';

test.each(engines)('$id has a Salt part and its three classes if it says so, and only then', (engine) => {
  const found = [
    saltParts.has(engine.family),
    ...(['init', 'common', 'control'] as const).map((name) => classTemplate(engine, name) !== ''),
  ];
  expect(new Set(found)).toEqual(new Set([engine.targets.includes('salt')]));
});
