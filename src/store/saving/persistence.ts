import { create } from 'zustand';

/** Whether the browser may drop what is stored without asking. */
export const useMayBeCleared = create<boolean>(() => false);

/** Finds out, and with `persist` first asks the browser to promise. Over plain HTTP it cannot be asked. */
export async function checkPersistence(how: 'persist' | 'persisted'): Promise<void> {
  const storage = globalThis.navigator?.storage as StorageManager | undefined;
  useMayBeCleared.setState(!(await storage?.[how]().catch(() => false)), true);
}
