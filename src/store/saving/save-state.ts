import { create } from 'zustand';
import { messageOf } from '../message-of';
import type { Save } from './records';

export interface SaveState {
  /** The model that the rest is about. */
  readonly id?: string;
  readonly phase: 'loading' | 'open' | 'missing' | 'unreadable' | 'unavailable';
  readonly status: 'saved' | 'saving' | 'failed';
  /** Why the model cannot be opened, or cannot be saved. */
  readonly problem?: string;
  /** The copy that holds the edits which were not yet saved when another tab took over. */
  readonly rescuedAs?: string;
}

export const useSaveState = create<SaveState>(() => ({ phase: 'loading', status: 'saved' }));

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

/** Whether the browser may drop what is stored without asking. */
export const useMayBeCleared = create<boolean>(() => false);

/** Finds out, and with `persist` first asks the browser to promise. Over plain HTTP it cannot be asked. */
export async function checkPersistence(how: 'persist' | 'persisted'): Promise<void> {
  const storage = (globalThis.navigator as Partial<Navigator> | undefined)?.storage;
  useMayBeCleared.setState(!(await storage?.[how]().catch(() => false)), true);
}
