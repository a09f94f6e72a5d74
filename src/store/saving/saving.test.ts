import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { entriesFrom, file, link, openEntries, tinyModel } from '../../test-support/entries';
import { format1Stored, format1Zip, plantStored } from '../../test-support/stored-model';
import { packWorkspace } from '../../transfer/download/pack';
import { readZip } from '../../transfer/zip/read-zip';

let channels = [];

/** Hears nothing while frozen, as a tab in the background may be. */
class Channel extends BroadcastChannel {
  isFrozen = false;
  constructor(name) {
    super(name);
    channels.push(this);
    this.addEventListener('message', (event) => this.isFrozen && event.stopImmediatePropagation());
  }
}

/** A fresh copy of the modules, which shares only the database and the channel with the others. */
async function newTab() {
  vi.resetModules();
  const modules = [];
  modules.push(await import('./session'), await import('./library'), await import('./save-state'));
  modules.push(await import('../model-store'));
  const tab = Object.assign({ channel: channels.at(-1) }, ...modules);
  tab.write = (path, text) => tab.commitEdits('Edit', new Map([[path, text]]));
  tab.status = () => tab.useSaveState.getState().status;
  tab.open = () => tab.useModelStore.getState();
  tab.names = async () => (await tab.listModels()).models.map(({ name }) => name).sort();
  return tab;
}

const workspace = openEntries(
  entriesFrom(
    {
      ...tinyModel,
      'a.png': file([0, 255]),
      'a.sh': file('', 0o755),
      'nodes/b.yml': link('cmp01.yml'),
      'classes/c': link('/'),
    },
    'top/',
  ),
);

async function tabWithModel() {
  const tab = await newTab();
  const id = await tab.addModel('lab', workspace);
  await tab.openSession(id);
  return { tab, id };
}

async function reopened(tab, id) {
  await tab.closeSession();
  await tab.openSession(id);
  return tab.open().workspace;
}

function fillStorage() {
  return vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
}

beforeEach(() => {
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('BroadcastChannel', Channel);
  vi.stubGlobal('navigator', {});
});

afterEach(() => {
  for (const channel of channels) channel.close();
  channels = [];
  vi.restoreAllMocks();
});

it('restores all of a workspace, with edits, deletions, layers and the chosen cluster', async () => {
  const { tab, id } = await tabWithModel();
  tab.write('new.yml', 'one');
  tab.write('nodes/cmp01.yml', null);
  tab.write('a.sh', 'undone');
  await tab.saveAgain();
  tab.undo();
  tab.commitModel('Lend', (model) => ({ ...model, layers: new Map([['classes/system/a.yml', 'lent']]) }));
  tab.showCluster('lab');
  const expected = tab.open().workspace;
  expect(await reopened(tab, id)).toEqual(expected);
});

it('says saved only after a strict commit, and writes only the file that changed', async () => {
  const { tab, id } = await tabWithModel();
  const put = vi.spyOn(IDBObjectStore.prototype, 'put');
  const transaction = vi.spyOn(IDBDatabase.prototype, 'transaction');
  tab.write('a.sh', 'true');
  await vi.waitFor(() => expect(transaction).toHaveBeenCalled(), { interval: 1 });
  expect(transaction.mock.calls[0][2]).toEqual({ durability: 'strict' });
  await vi.waitFor(() => expect(tab.status()).toBe('saved'));
  expect(put.mock.calls.map(([, key]) => key)).toEqual([[id, 'edit', 'a.sh'], id]);

  let statusAtCommit;
  put.mockImplementationOnce(function (this: IDBObjectStore, ...args) {
    this.transaction.addEventListener('complete', () => (statusAtCommit = tab.status()));
    return this.put(...args);
  });
  tab.write('a.sh', 'false');
  await tab.saveAgain();
  expect([statusAtCommit, tab.status()]).toEqual(['saving', 'saved']);
});

it('renames, duplicates and deletes', async () => {
  const { tab, id } = await tabWithModel();
  await tab.closeSession();
  await tab.renameModel(id, 'east');
  const copy = await tab.duplicateModel(id);
  expect(await tab.names()).toEqual(['east', 'east copy']);
  await tab.deleteModel(id);
  expect(await reopened(tab, copy)).toEqual(workspace);
  await reopened(tab, id);
  expect(tab.useSaveState.getState().phase).toBe('missing');
});

it('stores the name that a model takes from its renamed cluster', async () => {
  const { tab } = await tabWithModel();
  const [name] = await tab.names();
  const [before, after] = [name, 'edge'].map((cluster) => `classes/cluster/${cluster}/init.yml`);
  tab.write(before, '');
  tab.commitModel('Rename', (model) => ({ ...model, files: new Map([[after, '']]) }));
  await tab.saveAgain();
  expect(await tab.names()).toEqual(['edge']);
});

describe('when storage fails', () => {
  it('keeps the edits in the page, and saves them once there is room', async () => {
    const { tab, id } = await tabWithModel();
    const full = fillStorage();
    tab.write('a.sh', 'kept');
    await tab.saveAgain();
    expect(tab.useSaveState.getState()).toMatchObject({
      status: 'failed',
      problem: "This browser's storage is full.",
    });
    expect((await reopened(tab, id)).model.files.get('a.sh')).toBe('kept');
    await tab.saveAgain();
    full.mockRestore();
    await tab.saveAgain();
    expect(tab.status()).toBe('saved');
    expect((await tab.listModels()).models).toMatchObject([{ state: 'saved' }]);
    expect((await reopened(tab, id)).model.files.get('a.sh')).toBe('kept');
  });

  it('works with none at all', async () => {
    vi.stubGlobal('indexedDB', undefined);
    const { tab } = await tabWithModel();
    await tab.saveAgain();
    expect(tab.open().workspace).toEqual(workspace);
    expect(tab.status()).toBe('failed');
    expect(await tab.listModels()).toMatchObject({
      models: [{ state: 'unsaved' }],
      storageFailure: expect.stringContaining('unavailable'),
    });
  });

  it('writes the whole model again after the browser has cleared it', async () => {
    const { tab, id } = await tabWithModel();
    await new Promise((resolve) => (indexedDB.deleteDatabase('cluster-model-editor').onsuccess = resolve));
    tab.write('a.sh', 'kept');
    const expected = tab.open().workspace;
    expect(await reopened(tab, id)).toEqual(expected);
  });
});

describe('a second tab', () => {
  it('follows read-only, may not delete, and takes over with the last edit', async () => {
    const { tab: first, id } = await tabWithModel();
    const second = await newTab();
    await second.openSession(id);
    expect(second.open().readOnly).toBe(true);
    await expect(second.deleteModel(id)).rejects.toThrow('open in another tab');
    first.write('a.sh', 'seen');
    await vi.waitFor(() => expect(second.currentModel().files.get('a.sh')).toBe('seen'));
    first.write('a.sh', 'last');
    await second.takeOver(id);
    expect([first.open().readOnly, second.open().readOnly]).toEqual([true, false]);
    expect(second.currentModel().files.get('a.sh')).toBe('last');
    expect(await second.names()).toEqual(['lab']);
  });

  it('is never overwritten by a tab that slept through the takeover, whose edit goes into a copy', async () => {
    const { tab: first, id } = await tabWithModel();
    first.channel.isFrozen = true;
    const second = await newTab();
    await second.openSession(id);
    second.write('a.sh', 'second');
    await second.saveAgain();
    first.write('a.sh', 'first');
    await vi.waitFor(() => expect(first.currentModel().files.get('a.sh')).toBe('second'));
    expect(first.open().readOnly).toBe(true);
    const copy = (await first.listModels()).models.find(({ name }) => name === 'lab (unsaved edits)');
    expect((await reopened(first, copy.id)).model.files.get('a.sh')).toBe('first');
  });
});

describe('formats', () => {
  it('restores a stored model of format 1, and opens its zip', async () => {
    const stored = format1Stored();
    await plantStored({ id: 'old', stored });
    const tab = await newTab();
    await tab.openSession('old');
    const { model, baseline } = tab.open().workspace;
    expect(packWorkspace(tab.open().workspace, 'whole')).toEqual(await readZip(format1Zip()));
    expect(openEntries(await readZip(format1Zip())).model.files).toEqual(model.files);
    expect([model.cluster, [...model.layers.keys()]]).toEqual(['lab', ['classes/system/lent.yml']]);
    expect(baseline.has('nodes/retired.yml')).toBe(true);
  });

  it.each([
    ['newer version', (stored) => (stored.header.format = 2)],
    ['damaged, at "name"', (stored) => delete stored.header.name],
    ['damaged, at "header"', (stored) => (stored.header = 'text')],
    ['damaged, at "opened"', (stored) => stored.parts.pop()],
    ['damaged, at "edits.0.1"', (stored) => (stored.parts[0][1] = 7)],
    ['files of 99', (stored) => (stored.header.fileCount = 99)],
  ])('leaves a model as it is, and saves it out: %s', async (problem, spoil) => {
    const stored = format1Stored();
    spoil(stored);
    await plantStored({ id: 'old', stored });
    const tab = await newTab();
    await tab.openSession('old');
    expect(tab.useSaveState.getState()).toMatchObject({
      phase: 'unreadable',
      problem: expect.stringContaining(problem),
    });
    await tab.closeSession();
    expect(await tab.names()).toHaveLength(1);
    expect(
      JSON.parse(await tab.storedAsJson('old'), (_, value) =>
        value?.$bytes ? Uint8Array.from(value.$bytes) : value,
      ),
    ).toEqual(stored);
  });
});
