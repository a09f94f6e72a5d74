/** A subcommand. It writes its result to stdout and returns the exit code. */
export type Command = (args: string[]) => number | Promise<number>;

/** Wrong usage: exit 2. */
export class UsageError extends Error {}

/** A fault in the model, or a model that cannot be read: exit 1. */
export class ModelError extends Error {}
