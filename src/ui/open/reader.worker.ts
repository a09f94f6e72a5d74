import { expose } from 'comlink';
import type { Model } from '../../cluster/model';
import { lendLayers, type Loan } from '../../transfer/open/lend-layers';
import { openWorkspace, requireModels } from '../../transfer/open/open-workspace';
import { readSource, type OnProgress, type Source } from '../../transfer/open/read-source';
import type { Location, Workspace } from '../../transfer/workspace';

const reader = {
  /** The workspace, or else the models to choose from where there are several and none is chosen. */
  async open(
    source: Source,
    chosen: Location | undefined,
    onProgress: OnProgress,
  ): Promise<Workspace | Location[]> {
    const entries = await readSource(source, onProgress);
    const models = requireModels(entries);
    return chosen || models.length === 1 ? openWorkspace(entries, chosen ?? models[0]) : models;
  },

  async lend(source: Source, model: Model, onProgress: OnProgress): Promise<Loan> {
    return lendLayers(model, await readSource(source, onProgress));
  },
};

export type Reader = typeof reader;

expose(reader);
