import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openProject } from '../targets/all-targets';
import { edited, entriesFrom, file, link, openEntries } from '../test-support/entries';
import { withEntries } from '../test-support/on-disk';
import { hasRealReclass, runRealReclass } from '../test-support/real-reclass';
import { toPlain } from '../test-support/to-plain';
import { packWorkspace } from './download/pack';

const linked = entriesFrom({
  'formulas/linux/metadata/service/init.yml': 'parameters:\n  linux: 1\n',
  'formulas/linux/metadata/service/extra': link('../../../shared'),
  'formulas/shared/time.yml': 'parameters:\n  time: 2\n',
  current: link('formulas/linux'),
  'model/classes/service/linux': link('../../../current/metadata/service/'),
  'model/classes/base.yml': 'parameters:\n  base: [3]\n',
  'model/classes/again.yml': link('./base.yml'),
  'model/nodes/generated': link('../generated'),
  'model/generated/a.yml': 'classes: [service.linux, service.linux.extra.time, base, again]\n',
});

const parametersOf = (workspace) => toPlain(openProject(workspace.model).resolve('a').parameters);
const messagesFor = (contents) =>
  openEntries(entriesFrom({ 'nodes/a.yml': '', ...contents })).packaging.omissions.map(
    ({ message }) => message,
  );

it.runIf(hasRealReclass())('resolves through links as reclass does', () => {
  const real = withEntries(linked, (root) =>
    runRealReclass('-b', join(root, 'model'), '-n', 'a', '-o', 'json'),
  );
  expect(parametersOf(openEntries(linked))).toEqual(JSON.parse(real.stdout).parameters);
});

it('shows an edit through the links to its file, and downloads links as links', () => {
  const workspace = openEntries(linked);
  expect(parametersOf(workspace)).toMatchObject({ linux: 1, time: 2, base: [3, 3] });
  expect(parametersOf(edited(workspace, { 'classes/base.yml': 'parameters:\n  base: [4]\n' })).base).toEqual([
    4, 4,
  ]);
  expect(packWorkspace(workspace, 'whole')).toEqual(linked);
});

it('puts a new file of a linked folder where the link leads', () => {
  const packed = packWorkspace(edited(openEntries(linked), { 'nodes/generated/b.yml': 'b' }), 'whole');
  expect(packed).toEqual(new Map([...linked, ['model/generated/b.yml', file('b')]]));
});

it.each([
  ['/etc/hosts', 'leaves the files that were opened'],
  ['../../secret.yml', 'leaves the files that were opened'],
  ['x.yml', 'never ends'],
  ['gone.yml', 'is not there'],
  ['..', 'leads back into itself'],
])('does not follow a link to %s', (target, reason) => {
  expect(messagesFor({ 'classes/x.yml': link(target) })).toEqual([
    expect.stringMatching(`^classes/x.yml is not followed: .*${reason}`),
  ]);
});

it('stops at folders that link to each other', () => {
  expect(messagesFor({ 'classes/a/b': link('../b'), 'classes/b/a': link('../a') })).toHaveLength(2);
});

it('refuses links that multiply', () => {
  const levels = Array.from({ length: 30 }, (_, level) =>
    ['a', 'b'].map((name) => [`classes/${level}/${name}`, link(`../${level + 1}`)]),
  );
  expect(() => messagesFor({ ...Object.fromEntries(levels.flat()), 'classes/30/x.yml': '' })).toThrow(
    'lead to more than 60,000 files',
  );
});
