import type { Command } from './command';

/** Each is loaded only when it is run, so that none pays for the others' code. */
export const commands: Record<string, () => Promise<Command>> = {
  serve: async () => (await import('./serve')).serve,
};
