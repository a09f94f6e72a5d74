import { type Model, modelOf } from '../project/model';
import { findModels } from '../transfer/open/find-models';
import { UsageError } from './command';
import { readRevision, whyNoRevision } from './git';
import { openOnlyModel, withSource } from './load-model';

/** The model in a folder of a checkout, as a revision has it. It is empty before its first commit. */
export function readModelAt(folder: string, revision: string, unknown: string): Model {
  try {
    const entries = readRevision(folder, revision);
    if (!entries) throw new UsageError(`${unknown} ${whyNoRevision(folder)}`);
    if (findModels(entries).length > 0) return openOnlyModel(entries).model;
    process.stderr.write(
      `cluster-model: warning: ${revision} has no model in ${folder}, so it counts as empty.\n`,
    );
    return modelOf(new Map());
  } catch (error) {
    throw withSource(revision, error);
  }
}
