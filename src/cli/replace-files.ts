import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { holdsSecrets } from '../yaml/written-secrets';
import { ModelError } from './command';

/** Null deletes the file. `like` is the file whose owner and mode it takes, where it was renamed. */
export type Replacement = readonly [path: string, text: string | null, like?: string];

const endingSignals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Writes a text beside its file, and returns the step that puts it in place. `made` lists all that is new. */
function stage(file: string, text: string, like: string, made: string[]): () => void {
  const folder = fs.mkdirSync(dirname(file), { recursive: true });
  if (folder) made.push(folder);
  const path = fs.existsSync(file) ? fs.realpathSync(file) : file;
  const old = fs.statSync(like, { throwIfNoEntry: false });
  const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
  made.push(temporary);
  fs.writeFileSync(temporary, text, {
    flag: 'wx',
    flush: !!old,
    mode: old || holdsSecrets(file, text) ? 0o600 : 0o666,
  });
  if (!old) return () => fs.renameSync(temporary, path);
  try {
    fs.chownSync(temporary, old.uid, old.gid);
  } catch {
    // Only root may give a file away, so another user's file is written in place.
    if (like === file) {
      fs.accessSync(path, fs.constants.W_OK);
      fs.rmSync(temporary);
      return () => fs.writeFileSync(path, text, { flush: true });
    }
  }
  fs.chmodSync(temporary, old.mode);
  return () => fs.renameSync(temporary, path);
}

/**
 * Makes the changes in order, deletions last. All texts are written beside their files before any takes
 * its place, so a full disk or Ctrl+C changes either nothing or all, and leaves no temporary file.
 */
export async function replaceFiles(changes: readonly Replacement[]): Promise<void> {
  let signal: NodeJS.Signals | undefined;
  const hold = (name: NodeJS.Signals): unknown => (signal = name);
  // A signal is delivered between two turns of the event loop.
  const takeSignals = (): Promise<void> => setImmediate().then(() => setImmediate());
  for (const name of endingSignals) process.on(name, hold);
  let made: string[] = [];
  try {
    const steps = changes.flatMap(([path, text, like = path]) => {
      try {
        return text === null ? [] : stage(path, text, like, made);
      } catch (error) {
        throw new ModelError(`cannot write ${path}, so no file was changed: ${(error as Error).message}`);
      }
    });
    await takeSignals();
    if (signal) throw new ModelError('interrupted, so no file was changed.');
    made = made.filter((path) => path.endsWith('.tmp'));
    for (const step of steps) step();
    for (const [path, text] of changes) if (text === null) fs.rmSync(path);
    made = [];
  } finally {
    for (const path of made.reverse()) fs.rmSync(path, { force: true, recursive: true });
    await takeSignals();
    for (const name of endingSignals) process.off(name, hold);
    if (signal) process.kill(process.pid, signal);
  }
}
