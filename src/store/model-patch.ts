import type { Model } from '../project/model';
import { applyEdits, editsBetween, type FileEdits, type Files } from '../reclass/files';

const tables = ['files', 'layers', 'aliases', 'links', 'binaries', 'cameFrom'] as const;
type Table = (typeof tables)[number];

/** What turns one model into another. The history keeps these, and the workers are sent them. */
export type ModelPatch = Readonly<Record<Table, FileEdits>> & { readonly cluster: string | undefined };

const none: Files = new Map();

export function patchBetween(before: Model, after: Model): ModelPatch {
  const edits = tables.map((table) => [table, editsBetween(before[table] ?? none, after[table] ?? none)]);
  return { ...(Object.fromEntries(edits) as Record<Table, FileEdits>), cluster: after.cluster };
}

export function applyPatch(model: Model, patch: ModelPatch): Model {
  const changed = tables
    .filter((table) => patch[table].size > 0)
    .map((table) => [table, applyEdits(model[table] ?? none, patch[table])] as const);
  return { ...model, ...Object.fromEntries(changed), cluster: patch.cluster };
}

export function changesNothing(patch: ModelPatch, model: Model): boolean {
  return tables.every((table) => patch[table].size === 0) && patch.cluster === model.cluster;
}
