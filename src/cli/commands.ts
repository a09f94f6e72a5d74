import type { Command } from './command';

/** Each is loaded only when it is run, so that none pays for the others' code. */
export const commands: Record<string, () => Promise<Command>> = {
  inventory: async () => (await import('./inventory')).inventory,
  nodeinfo: async () => (await import('./nodeinfo')).nodeinfo,
  check: async () => (await import('./check')).check,
  new: async () => (await import('./new')).newModel,
  render: async () => (await import('./render')).render,
  serve: async () => (await import('./serve')).serve,
};
