import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import { clusterFolder, clustersIn } from '../../project/class-names';
import type { Files } from '../../reclass/files';
import { messageOf } from '../../store/message-of';
import { commitModel, currentModel, useModelStore } from '../../store/model-store';
import { type FolderLink, keepLink } from '../../store/saving/folder-links';
import { addModel, listModels } from '../../store/saving/library';
import { newId } from '../../store/saving/tabs';
import { withReader } from '../../store/worker/reader';
import type { SourceReader } from '../../store/worker/reader.worker';
import type { OnProgress, PickedFiles } from '../../transfer/open/read-source';
import { toast } from '../controls/toast';
import { countOf } from '../controls/words';
import { navigate } from '../route/route';

export interface OpeningChoice {
  readonly name: string;
  readonly badge?: string;
}

/** Which model to open, which cluster to show, or which model takes a layer. */
export type OpeningQuestion = 'model' | 'cluster' | 'layer';

/** The dialog that opening shows, if any. */
export type Opening =
  | { readonly step: 'reading'; readonly progress?: Parameters<OnProgress>[0] }
  | { readonly step: 'refused'; readonly title: string; readonly reason: string }
  | {
      readonly step: 'choosing';
      readonly question: OpeningQuestion;
      readonly choices: readonly OpeningChoice[];
      readonly choose: (index: number) => void;
    };

export const useOpening = create<Opening | undefined>(() => undefined);

let running: AbortController | undefined;

export function cancelOpening(): void {
  running?.abort();
  useOpening.setState(undefined, true);
}

interface Task {
  readonly source: PickedFiles;
  readonly reader: Remote<SourceReader>;
  readonly onProgress: OnProgress;
  /** Like the reader's answers, this never comes once the task is cancelled. */
  readonly choose: <T>(
    question: OpeningQuestion,
    choices: T[],
    describe: (choice: T) => OpeningChoice,
  ) => Promise<T>;
}

async function run(
  getSource: () => PickedFiles | Promise<PickedFiles>,
  task: (task: Task) => Promise<void>,
): Promise<void> {
  cancelOpening();
  const mine = (running = new AbortController());
  const show = (opening?: Opening): void => void (mine.signal.aborted || useOpening.setState(opening, true));
  const choose: Task['choose'] = (question, choices, describe) =>
    new Promise((resolve) => {
      const chosen = (index: number): void => {
        show({ step: 'reading' });
        resolve(choices[index] as (typeof choices)[number]);
      };
      show({ step: 'choosing', question, choices: choices.map(describe), choose: chosen });
    });
  let name = 'that';
  try {
    show({ step: 'reading' });
    const source = await getSource();
    name = source.name;
    mine.signal.throwIfAborted();
    const onProgress = proxy<OnProgress>((progress) => {
      // Progress comes by another channel than the answer, and may be late.
      if (useOpening.getState()?.step === 'reading') show({ step: 'reading', progress });
    });
    await withReader((reader) => task({ source, reader, onProgress, choose }), mine.signal);
    show(undefined);
  } catch (error) {
    show({ step: 'refused', title: `Could not open ${name}`, reason: messageOf(error) });
  }
}

/** The forms are for Kubernetes, so its clusters come first, marked where there are others. */
function clusterChoices(files: Files): OpeningChoice[] {
  const [all, paths] = [clustersIn(files), [...files.keys()]];
  const ours = all.filter((name) =>
    paths.some((path) => path.startsWith(`${clusterFolder(name)}kubernetes/`)),
  );
  const others = all.filter((name) => !ours.includes(name));
  const badge = others.length > 0 ? 'Kubernetes' : undefined;
  return [...ours.map((name) => ({ name, badge })), ...others.map((name) => ({ name }))];
}

/** Resolves to the id of the model that is to take a layer, or to nothing if it is to open by itself. */
async function chooseTaker({ choose }: Task, canOpenAlone: boolean): Promise<string | undefined> {
  const open = useModelStore.getState().id;
  const choices: (OpeningChoice & { id?: string })[] = (await listModels()).models
    .filter(({ state }) => state !== 'unreadable')
    .map(({ id, name }) => ({ id, name: `Add to ${name}`, badge: id === open ? 'Open now' : undefined }))
    .sort((a, b) => Number(b.id === open) - Number(a.id === open));
  if (canOpenAlone) choices.push({ name: 'Open it by itself' });
  if (choices.length > 0) return (await choose('layer', choices, (each) => each)).id;
  throw new Error(
    'These are system or service classes, not a model. Open the model first, then choose Open › Add classes.',
  );
}

export function showModel(modelId: string): Promise<void> {
  return new Promise((resolve) => {
    if (useModelStore.getState().id === modelId) return resolve();
    const stop = useModelStore.subscribe(({ id }) => {
      if (id !== modelId) return;
      stop();
      resolve();
    });
    navigate({ page: 'model', modelId });
  });
}

/** A folder that the model is saved in. A served one has a fixed id, and may name the cluster to show. */
interface Home {
  readonly link: FolderLink;
  readonly id?: string;
  readonly cluster?: string;
}

export function openModel(getSource: () => PickedFiles | Promise<PickedFiles>, home?: Home): void {
  void run(getSource, async (task) => {
    const { source, reader, onProgress, choose } = task;
    let opened = await reader.open(source, undefined, onProgress);
    while ('models' in opened) {
      const { models, isLayer } = opened;
      const whole = models.find(({ mount }) => !mount);
      const taker = isLayer && (await chooseTaker(task, whole !== undefined));
      if (taker) return showModel(taker).then(() => lend(task));
      const location = isLayer
        ? whole
        : await choose('model', models, ({ root }) => ({ name: root.slice(0, -1) }));
      opened = await reader.open(source, location, onProgress);
    }
    const clusters = clusterChoices(opened.model.files);
    const cluster =
      home?.cluster ??
      (clusters.length > 1 ? (await choose('cluster', clusters, (each) => each)).name : undefined);
    const name = source.name.replace(/(?<=.)\.zip$/i, '');
    const modelId = home?.id ?? newId();
    if (home) await keepLink(modelId, home.link);
    await addModel(name, { ...opened, model: { ...opened.model, cluster } }, modelId);
    navigate({ page: 'model', modelId });
  });
}

/** Lends the open model the system and service classes that it lacks, as one undo step. */
async function lend({ source, reader, onProgress }: Task): Promise<void> {
  const [{ id }, model] = [useModelStore.getState(), currentModel()];
  if (!model) return;
  const { layers, added } = await reader.lend(source, model, onProgress);
  const now = useModelStore.getState();
  if (now.id !== id || now.readOnly) throw new Error('The model is no longer being edited in this tab.');
  const what =
    added.length > 3 ? countOf(added.length, 'folder of classes', 'folders of classes') : added.join(', ');
  commitModel(`Add ${what}`, (current) => ({ ...current, layers }));
  toast(`Added ${what}. The download leaves them out.`, 'success');
}

export function addLayers(getSource: () => PickedFiles | Promise<PickedFiles>): void {
  void run(getSource, lend);
}
