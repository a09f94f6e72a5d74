import { version } from '../../package.json';
import { type Command, UsageError } from './command';

/**
 * Each is loaded only when it is run, so that none pays for the others' code.
 * @internal
 */
export const commands: Record<string, () => Promise<Command>> = {
  inventory: async () => (await import('./inventory')).inventory,
  nodeinfo: async () => (await import('./nodeinfo')).nodeinfo,
  check: async () => (await import('./check')).check,
  diff: async () => (await import('./diff')).diff,
  new: async () => (await import('./new')).newModel,
  render: async () => (await import('./render')).render,
  export: async () => (await import('./export')).exportModel,
  migrate: async () => (await import('./migrate')).migrateModel,
  serve: async () => (await import('./serve')).serve,
};

const usageOf = async (name?: string): Promise<string> => (await import('./help')).helpFor(name);

function print(text: string): number {
  process.stdout.write(`${text}\n`);
  return 0;
}

function complain(text: string, exitCode: number): number {
  process.stderr.write(`cluster-model: ${text}\n`);
  return exitCode;
}

function isWrongUsage(error: Error): boolean {
  return error instanceof UsageError || ('code' in error && String(error.code).startsWith('ERR_PARSE_ARGS'));
}

/** Runs the command that the arguments name, and returns the exit code. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const [first, ...rest] = argv;
  if (first === '--version' || first === '-v') return print(version);
  if (first === 'help' && rest[0]) return runCommandLine([rest[0], '--help']);
  if (first === '--help' || first === '-h' || first === 'help') return print(await usageOf());

  const [name, args] = first === undefined || first.startsWith('-') ? ['serve', argv] : [first, rest];
  const load = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!load) {
    return complain(`there is no command "${name}". Choose from ${Object.keys(commands).join(', ')}.`, 2);
  }
  if (args.includes('--help') || args.includes('-h')) return print(await usageOf(name));

  try {
    const command = await load();
    return await command(args);
  } catch (error) {
    if (!(error instanceof Error)) return complain(String(error), 1);
    return isWrongUsage(error)
      ? complain(`${error.message}\n${await usageOf(name)}`, 2)
      : complain(error.message, 1);
  }
}
