import { withinTime } from '../../store/within-time';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import { runJob } from '../../store/run-job';
import type { JobResult } from '../../store/worker/protocol';
import { packWorkspace, type ZipKind } from '../../transfer/download/pack';
import { withDeployment } from '../../transfer/download/with-deployment';
import type { Entries } from '../../transfer/entries';
import type { Workspace } from '../../transfer/workspace';

interface ZipEntries {
  readonly entries: Entries;
  readonly notDeployable?: string;
  readonly warning?: string;
}

const patienceMs = 8000;

/** Undefined where the worker fails, or stops making progress. */
async function askForDeployment(): Promise<JobResult<'deployment'> | undefined> {
  const cancel = new AbortController();
  let steps = 0;
  const job = runJob('deployment', undefined, { signal: cancel.signal, onProgress: () => (steps += 1) });
  for (let seen = -1; seen < steps;) {
    seen = steps;
    const answer = await withinTime(patienceMs, job);
    if (answer) return answer;
  }
  cancel.abort();
  return undefined;
}

/** The model, with its deployment folder if its target has one. Nothing keeps the model itself back. */
export async function zipEntries(workspace: Workspace, kind: ZipKind): Promise<ZipEntries> {
  const entries = packWorkspace(workspace, kind);
  const answer = await askForDeployment();
  if (!answer)
    return {
      entries,
      warning:
        'The zip holds the model alone: the editor could not work out a deploy/ folder, if it has one.',
    };
  const { files, reason } = answer;
  if (!files) return { entries, notDeployable: reason };
  if (useModelStore.getState().workspace?.model !== workspace.model)
    return { entries, notDeployable: 'The model changed while the zip was being made. Download it again.' };
  try {
    return { entries: withDeployment(entries, workspace.packaging.root, files) };
  } catch (error) {
    return { entries, notDeployable: messageOf(error) };
  }
}
