import { create } from 'zustand';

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
