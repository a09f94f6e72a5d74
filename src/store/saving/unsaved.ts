import { create } from 'zustand';
import { messageOf } from '../message-of';
import type { Save } from './records';

/** The models that storage would not take, by id. They last only as long as the page. */
export const useUnsaved = create<ReadonlyMap<string, Save>>(() => new Map());

export function keepUnsaved(save: Save): void {
  useUnsaved.setState((unsaved) => new Map(unsaved).set(save.id, save), true);
}

export function forgetUnsaved(id: string): void {
  if (!useUnsaved.getState().has(id)) return;
  useUnsaved.setState((unsaved) => new Map([...unsaved].filter(([other]) => other !== id)), true);
}

export function describeStorageFailure(error: unknown): string {
  return error instanceof Error && error.name === 'QuotaExceededError'
    ? "This browser's storage is full."
    : `This browser's storage is unavailable (${messageOf(error).replace(/\.$/, '')}).`;
}
