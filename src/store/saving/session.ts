// Ties the open model to its stored copy: loading, the right to write, and handing that over.
import { flushDrafts, flushDraftsInTime } from '../drafts';
import { messageOf } from '../message-of';
import { closeModel, setOpenModel, useModelStore } from '../model-store';
import { useStepsOnTheirWay } from '../run-change';
import { Autosave } from './autosave';
import { restore, restoreHeader, UnreadableError } from './format';
import { addModel } from './library';
import { readHeaders, readStored, type Save, updateHeader } from './records';
import { describeStorageFailure, forgetUnsaved, useSaveState, useUnsaved } from './save-state';
import { isEditedBy, onMessage, requestHandOver, tellOtherTabs, thisTab } from './tabs';

/** Present while this tab may write. */
let autosave: Autosave | undefined;
let steps = Promise.resolve();

/** Runs one step at a time, so that a quick change of page cannot mix two models. */
function enqueue(step: () => Promise<void>): Promise<void> {
  return (steps = steps.then(step).catch((error: unknown) => {
    // What is being edited stays open, where it can still be downloaded.
    if (autosave) return;
    if (error instanceof UnreadableError)
      useSaveState.setState({ phase: 'unreadable', problem: messageOf(error) });
    else useSaveState.setState({ phase: 'unavailable', problem: describeStorageFailure(error) });
  }));
}

function whileOpen(id: string, step: () => Promise<void>): Promise<void> {
  return enqueue(async () => (useModelStore.getState().id === id ? step() : undefined));
}

function edit(save: Save): void {
  setOpenModel(save);
  useSaveState.setState({ phase: 'open', status: 'saved', problem: undefined });
  autosave = new Autosave(save, () => void whileOpen(save.id, () => becomeReader(save.id)));
}

/** Makes this tab the writer, unless yet another has been quicker. */
async function claim(id: string, from: string): Promise<boolean> {
  const isMine = await updateHeader(id, (header) =>
    header.writer === from ? { ...header, writer: thisTab } : undefined,
  );
  tellOtherTabs('changed', id);
  return isMine;
}

async function load(id: string, access: 'read' | 'write-if-free' | 'write'): Promise<void> {
  const stored = await readStored(id);
  if (!stored) return useSaveState.setState({ phase: 'missing' });
  // The whole is restored before the claim, so that not even the header of a damaged model changes.
  const { header, workspace } = restore(stored);
  const save = { id, name: header.name, workspace, stored: workspace };
  if (access !== 'read' && header.writer === thisTab) return edit(save);
  const mayClaim =
    access === 'write' || (access === 'write-if-free' && !(await isEditedBy(header.writer, id)));
  // Read again after the claim, since the last writer may have saved in between.
  if (mayClaim) return load(id, (await claim(id, header.writer)) ? 'write-if-free' : 'read');
  setOpenModel({ ...save, readOnly: true });
  useSaveState.setState({ phase: 'open', status: 'saved', problem: undefined });
}

/** Edits that can no longer be written go into a copy. */
async function becomeReader(id: string): Promise<void> {
  const { name, workspace } = useModelStore.getState();
  const leaving = autosave;
  if (!leaving) return;
  leaving.stop();
  useModelStore.setState({ readOnly: true });
  await leaving.flush();
  autosave = undefined;
  if (!leaving.isSaved && workspace) {
    const rescuedAs = `${name} (unsaved edits)`;
    await addModel(rescuedAs, workspace);
    forgetUnsaved(id);
    useSaveState.setState({ rescuedAs });
  }
  await load(id, 'read');
}

async function followOtherTab(id: string): Promise<void> {
  if (!autosave) return load(id, 'read');
  const stored = (await readHeaders()).get(id);
  if (stored === undefined) return;
  const { writer, name } = restoreHeader(stored);
  if (writer === thisTab) useModelStore.setState({ name });
  else await becomeReader(id);
}

onMessage('changed', (id) => void whileOpen(id, () => followOtherTab(id)));

onMessage('hand-over', (id) => {
  void whileOpen(id, async () => {
    if (!autosave) return;
    await flushDraftsInTime();
    await becomeReader(id);
    tellOtherTabs('handed-over', id);
  });
});

/** Loads a model into the store: to edit, or only to read while another tab edits it. */
export function openSession(id: string): Promise<void> {
  return enqueue(async () => {
    useSaveState.setState({ id, phase: 'loading', status: 'saved' }, true);
    const unsaved = useUnsaved.getState().get(id);
    return unsaved ? edit(unsaved) : load(id, 'write-if-free');
  });
}

export function closeSession(): Promise<void> {
  return enqueue(async () => {
    const { id } = useModelStore.getState();
    await flushDraftsInTime();
    await autosave?.flush();
    // A model that storage refused is kept in the page. One that another tab took is not, yet.
    if (id && autosave?.isSaved === false && !useUnsaved.getState().has(id)) await becomeReader(id);
    autosave?.stop();
    autosave = undefined;
    closeModel();
    useSaveState.setState({ phase: 'loading', status: 'saved' }, true);
  });
}

export function takeOver(id: string): Promise<void> {
  return whileOpen(id, async () => {
    if (autosave) return;
    const { writer } = restoreHeader((await readHeaders()).get(id));
    if (await isEditedBy(writer, id)) await requestHandOver(id);
    await load(id, 'write');
  });
}

export async function saveAgain(): Promise<void> {
  await autosave?.flush();
}

/** Saves typed text when the user turns away, and has the browser ask before unsaved work is closed. */
export function guardPage(): void {
  document.addEventListener('visibilitychange', () => document.hidden && void flushDrafts());
  addEventListener('beforeunload', (event) => {
    void flushDrafts();
    const isSaved = useSaveState.getState().status === 'saved' && useUnsaved.getState().size === 0;
    if (!isSaved || useStepsOnTheirWay.getState() > 0) event.preventDefault();
  });
}
