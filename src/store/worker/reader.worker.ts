import { expose } from 'comlink';
import type { Model } from '../../project/model';
import { findModels } from '../../transfer/open/find-models';
import { holdsOnlyLayers, lendLayers, type Loan } from '../../transfer/open/lend-layers';
import { openWorkspace, requireModels } from '../../transfer/open/open-workspace';
import { type OnProgress, type PickedFiles, readSource } from '../../transfer/open/read-source';
import type { ModelLocation, Workspace } from '../../transfer/workspace';

const reader = {
  /** The workspace or, while none is chosen, the models to choose from. Shared classes alone need not be one. */
  async open(
    source: PickedFiles,
    chosen: ModelLocation | undefined,
    onProgress: OnProgress,
  ): Promise<Workspace | { models: ModelLocation[]; isLayer?: boolean }> {
    const entries = await readSource(source, onProgress);
    if (!chosen && holdsOnlyLayers(entries)) return { models: findModels(entries), isLayer: true };
    const models = requireModels(entries);
    return chosen || models.length === 1 ? openWorkspace(entries, chosen ?? models[0]) : { models };
  },

  /** The model at its known place, whatever is left of it. */
  async reopen(source: PickedFiles, location: ModelLocation): Promise<Workspace> {
    return openWorkspace(await readSource(source, () => undefined), location);
  },

  async lend(source: PickedFiles, model: Model, onProgress: OnProgress): Promise<Loan> {
    return lendLayers(model, await readSource(source, onProgress));
  },
};

export type SourceReader = typeof reader;

expose(reader);
