import type { Model } from '../cluster/model';
import { applyEdits, editsBetween, type FileEdits, type Files } from '../reclass/files';

/** What turns one model into another. The history keeps these, and the workers are sent them. */
export interface ModelPatch {
  readonly files: FileEdits;
  readonly layers: FileEdits;
  readonly aliases: FileEdits;
  readonly cluster: string | undefined;
}

const none: Files = new Map();

export function patchBetween(before: Model, after: Model): ModelPatch {
  return {
    files: editsBetween(before.files, after.files),
    layers: editsBetween(before.layers, after.layers),
    aliases: editsBetween(before.aliases ?? none, after.aliases ?? none),
    cluster: after.cluster,
  };
}

export function applyPatch(model: Model, patch: ModelPatch): Model {
  return {
    files: applyEdits(model.files, patch.files),
    layers: applyEdits(model.layers, patch.layers),
    aliases: patch.aliases.size > 0 ? applyEdits(model.aliases ?? none, patch.aliases) : model.aliases,
    cluster: patch.cluster,
  };
}

export function changesNothing(patch: ModelPatch, model: Model): boolean {
  return patch.files.size + patch.layers.size + patch.aliases.size === 0 && patch.cluster === model.cluster;
}
