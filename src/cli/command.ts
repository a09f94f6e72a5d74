/** A subcommand. It writes its result to stdout and returns the exit code. */
export type Command = (args: string[]) => number | Promise<number>;

/** Wrong usage: exit 2. */
export class UsageError extends Error {}

/** A fault in the model, or a model that cannot be read: exit 1. */
export class ModelError extends Error {}

/** The format that `--format` or `--json` asks for, and otherwise `text`. */
export function chosenFormat<T>(
  formats: Readonly<Record<string, T>>,
  { json, format = json ? 'json' : 'text' }: { json?: boolean; format?: string },
): T {
  if (json && format !== 'json') throw new UsageError('give either --json or --format.');
  const chosen = Object.entries(formats).find(([name]) => name === format);
  if (chosen) return chosen[1];
  throw new UsageError(`--format takes one of ${Object.keys(formats).join(', ')}, not "${format}".`);
}
