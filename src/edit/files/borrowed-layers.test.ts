import { describe, expect, it } from 'vitest';
import { isInSharedLayer } from '../../project/class-names';
import { openProject } from '../../targets/all-targets';
import { changed, refused } from '../../test-support/changing';
import { labModel } from '../../test-support/lab-model';
import { createFile, renamePath } from './file-changes';

const part = (isShared) => new Map([...labModel()].filter(([file]) => isInSharedLayer(file) === isShared));

describe.each([
  ['missing', new Map(), /stand in/],
  ['lent', part(true), /is lent/],
])('a layer that is %s', (_, layers, reason) => {
  const project = openProject({ files: part(false), layers });

  it.each([
    [createFile, { file: 'classes/system/new.yml' }],
    [createFile, { file: 'classes/System/etcd/new.yml' }],
    [createFile, { file: 'classes/system' }],
    [createFile, { file: 'classes/service/docker/new.yml' }],
    [renamePath, { from: 'classes/cluster/overrides.yml', to: 'classes/system/overrides.yml' }],
    [renamePath, { from: 'classes/cluster/lab/infra/', to: 'classes/service/docker/' }],
    [renamePath, { from: 'classes/cluster/', to: 'classes/system/' }],
  ])('takes no file (%#)', (change, args) => {
    expect(refused(project, change, args).message).toMatch(reason);
  });
});

it('a layer of the model’s own takes a file', () => {
  const file = 'classes/system/new.yml';
  expect(
    changed(openProject({ files: labModel(), layers: new Map() }), createFile, { file }).model.files.get(
      file,
    ),
  ).toBe('');
});
