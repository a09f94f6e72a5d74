import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRoute, parseRoute } from './route-url';

test('a released URL keeps its meaning', () => {
  const url =
    '#/model/abc/kubelet?node=ctl01.lab&scope=role:control&view=file&file=classes/a.yml&line=12&field=a:b';
  const route = {
    page: 'model',
    modelId: 'abc',
    section: 'kubelet',
    node: 'ctl01.lab',
    scope: { kind: 'role', role: 'control' },
    view: 'file',
    file: 'classes/a.yml',
    line: 12,
    field: 'a:b',
  };
  expect(parseRoute(url)).toEqual(route);
  expect(formatRoute(route)).toBe(url);
  expect(parseRoute('#/new').page).toBe('new');
});

test.each(['', '#', '#/', '#/model', '#/%zz?%'])('%j is the start screen', (url) => {
  expect(parseRoute(url).page).toBe('start');
});

test('what is unknown in a URL falls back to the default', () => {
  expect(parseRoute('#/model/abc/constructor?scope=role:king&line=-1')).toEqual({
    page: 'model',
    modelId: 'abc',
    section: 'overview',
  });
});

test('any name of a file or node survives the URL', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), fc.string({ minLength: 1 }), (file, node) => {
      const route = {
        page: 'model',
        modelId: 'a',
        section: 'files',
        file,
        node,
        scope: { kind: 'node', node },
      };
      expect(parseRoute(new URL(formatRoute(route), 'http://localhost/').hash)).toEqual(route);
    }),
    { seed: 1 },
  );
});
