import { applyEdits } from '../reclass/files';
import { openWorkspace, requireModels } from '../transfer/open/open-workspace';

export const file = (content, mode = 0o644) => ({
  kind: 'file',
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : Uint8Array.from(content),
  mode,
});
export const link = (target) => ({ kind: 'link', target });
export const folder = { kind: 'folder' };

/** Entries from an object in which text stands for an ordinary file. */
export function entriesFrom(contents, prefix = '') {
  return new Map(
    Object.entries(contents).map(([path, entry]) => [
      prefix + path,
      typeof entry === 'string' ? file(entry) : entry,
    ]),
  );
}

export function openEntries(entries) {
  return openWorkspace(entries, requireModels(entries)[0]);
}

/** The workspace after edits, given as an object in which null deletes. */
export function edited(workspace, edits) {
  const files = applyEdits(workspace.model.files, new Map(Object.entries(edits)));
  return { ...workspace, model: { ...workspace.model, files } };
}

export const tinyModel = {
  'classes/cluster/lab/init.yml': 'parameters:\n  _param:\n    cluster_name: lab\n',
  'classes/cluster/lab/kubernetes/compute.yml': 'classes:\n  - cluster.lab\n',
  'nodes/cmp01.yml': 'classes:\n  - cluster.lab.kubernetes.compute\n',
};
