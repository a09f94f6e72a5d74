import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { foldersAbove } from '../../project/paths';
import { edited, entriesFrom, file, folder, link, openEntries, tinyModel } from '../../test-support/entries';
import { packWorkspace } from '../download/pack';
import { InputError } from '../entries';
import { newWorkspace } from '../workspace';
import { readZip } from '../zip/read-zip';
import { writeZip } from '../zip/write-zip';
import { findModels } from './find-models';

const bare = {
  'init.yml': tinyModel['classes/cluster/lab/init.yml'],
  'kubernetes/compute.yml': tinyModel['classes/cluster/lab/kubernetes/compute.yml'],
  'kubernetes/nodes/cmp01.yml': 'parameters: {}\n',
};

describe('finding the model', () => {
  it.each(['', 'site-master/', 'a/b/model/', 'nodes/'])('under "%s"', (prefix) => {
    const { model } = openEntries(entriesFrom(tinyModel, prefix));
    expect(Object.fromEntries(model.files)).toEqual(tinyModel);
  });

  it.each(['', 'lab/', 'lab (1)/', 'cluster/lab/', 'backup/cluster/lab/', 'classes/cluster/lab/'])(
    'as a bare cluster under "%s"',
    (prefix) => {
      const entries = entriesFrom(bare, prefix);
      const workspace = openEntries(entries);
      expect([...workspace.model.files.keys()]).toEqual(
        Object.keys(bare).map((path) => `classes/cluster/lab/${path}`),
      );
      expect(packWorkspace(workspace, 'whole')).toEqual(entries);
    },
  );

  it('takes clusters side by side as one model', () => {
    const entries = new Map([...entriesFrom(bare, 'all/lab/'), ...entriesFrom(bare, 'all/prod/')]);
    expect(findModels(entries)).toEqual([{ root: 'all/', mount: 'classes/cluster/' }]);
  });

  it('prefers the outermost model, and offers equals', () => {
    const under = (...prefixes) =>
      findModels(new Map(prefixes.flatMap((prefix) => [...entriesFrom(tinyModel, prefix)]))).map(
        ({ root }) => root,
      );
    expect(under('r/', 'r/tests/sample/')).toEqual(['r/']);
    expect(under('r/west/', 'r/east/')).toEqual(['r/east/', 'r/west/']);
  });

  it('finds one by its reclass-config.yml, or by its nodes alone', () => {
    expect(findModels(entriesFrom({ 'r/reclass-config.yml': '', 'r/hosts/a.yml': '' }))).toEqual([
      { root: 'r/', mount: '' },
    ]);
    expect(findModels(entriesFrom({ 'r/nodes/a.yml': '' }))).toEqual([{ root: 'r/', mount: '' }]);
  });

  it('says what it looked for where there is none', () => {
    expect(() => openEntries(entriesFrom({ 'classes/Main.java': '', 'ci.yml': '' }))).toThrow(
      'no reclass model here',
    );
  });
});

describe('packing again', () => {
  const entries = entriesFrom({
    'README.md': 'beside the model',
    ...Object.fromEntries(entriesFrom(tinyModel, 'model/')),
    'model/classes/windows.yml': '\uFEFFparameters:\r\n  a: é\r\n\n  b: 1',
    'model/classes/latin.yml': file([...Buffer.from('a: 1\nb: 2\n# caf'), 0xe9]),
    'model/classes/system': folder,
    'model/classes/service/own.yml': '',
    'model/classes/service/linux': link('/usr/share/linux'),
    'model/logo.png': file([0x89, 0x50, 0, 0xff]),
    'model/check.sh': file('#!/bin/sh\n', 0o755),
  });
  const workspace = openEntries(entries);

  it('gives back every byte, permission and link', async () => {
    expect(await readZip(writeZip(packWorkspace(workspace, 'whole')))).toEqual(entries);
  });

  it('names what reclass could not read', () => {
    expect(workspace.packaging.omissions.map(({ message }) => message)).toEqual([
      expect.stringContaining('classes/latin.yml:3 is not UTF-8'),
      expect.stringContaining(
        'classes/service/linux is not followed: it links to /usr/share/linux, which leaves',
      ),
    ]);
  });

  it('carries edits, and keeps the permissions of an edited file', () => {
    const packed = packWorkspace(
      edited(workspace, { 'check.sh': 'true', 'nodes/cmp01.yml': null, 'classes/system/a.yml': 'a' }),
      'whole',
    );
    expect(packed.get('model/check.sh')).toEqual(file('true', 0o755));
    expect(packed.has('model/nodes/cmp01.yml')).toBe(false);
    expect(packed.get('model/classes/system/a.yml')).toEqual(file('a'));
  });

  it("lets only the owner read a new file that holds a secret, and leaves an opened file's permissions", () => {
    const files = {
      'classes/secrets.yml': 'admin_password: word\n',
      'classes/a.yml': 'password: ${_param:admin_password}\n',
    };
    const modes = (each) => Object.keys(files).map((path) => packWorkspace(each, 'whole').get(path).mode);
    expect(modes(newWorkspace(new Map(Object.entries(files))))).toEqual([0o600, 0o644]);
    expect(modes(edited(openEntries(entriesFrom(tinyModel)), files))).toEqual([0o600, 0o644]);
    expect(modes(openEntries(entriesFrom(files)))).toEqual([0o644, 0o644]);
  });

  it("keeps macOS's ._ files out of the model, and names one that reclass would take for a node", () => {
    const metadata = file([0, 5, 22, 7, 0, 2, 0, 0, ...Buffer.from('Mac OS X')]);
    const copied = entriesFrom({
      ...tinyModel,
      'nodes/._cmp01.yml': metadata,
      'classes/cluster/lab/._init.yml': file([...metadata.bytes, 0xb0]),
    });
    const opened = openEntries(copied);
    expect(Object.fromEntries(opened.model.files)).toEqual(tinyModel);
    expect(opened.packaging.omissions.map(({ message }) => message)).toEqual([
      expect.stringContaining("nodes/._cmp01.yml is macOS's metadata"),
    ]);
    expect(packWorkspace(opened, 'whole')).toEqual(copied);
  });

  it('leaves out lent layers, and for a site the two layers of its own', () => {
    const lent = {
      ...workspace,
      model: { ...workspace.model, layers: new Map([['classes/system/a.yml', '']]) },
    };
    expect(packWorkspace(lent, 'whole')).toEqual(entries);
    const site = packWorkspace(lent, 'site');
    expect([...entries.keys()].filter((path) => !site.has(path))).toEqual([
      'model/classes/system',
      'model/classes/service/own.yml',
      'model/classes/service/linux',
    ]);
  });

  it('makes a whole model of a bare cluster that has gained a file outside it', () => {
    const opened = openEntries(entriesFrom({ ...bare, 'logo.png': file([0]) }, 'lab/'));
    expect([...packWorkspace(edited(opened, { 'nodes/a.yml': '' }), 'whole').keys()].sort()).toEqual([
      ...[...Object.keys(bare), 'logo.png'].map((path) => `classes/cluster/lab/${path}`),
      'nodes/a.yml',
    ]);
  });

  it('loses nothing of any tree that it opens', () => {
    const name = fc.constantFrom(
      'classes',
      'nodes',
      'cluster',
      'kubernetes',
      'lab',
      'init.yml',
      'a.yml',
      'reclass-config.yml',
      'constructor',
    );
    const path = (part) => fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join('/'));
    const entry = fc.oneof(
      fc.string({ unit: 'grapheme' }).map((text) => file(text)),
      fc.uint8Array().map((bytes) => file(bytes, 0o600)),
      path(fc.oneof(name, fc.constantFrom('..', '.', ''))).map(link),
    );
    let opened = 0;
    const property = fc.property(fc.array(fc.tuple(path(name), entry)), (pairs) => {
      const parents = new Set(pairs.flatMap(([path]) => foldersAbove(path)));
      const tree = new Map(pairs.filter(([path]) => !parents.has(path)));
      try {
        expect(packWorkspace(openEntries(tree), 'whole')).toEqual(tree);
        opened += 1;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    fc.assert(property, { seed: 2, numRuns: 600 });
    expect(opened).toBeGreaterThan(200);
  });
});
