import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { holdsSecrets } from '../yaml/written-secrets';
import { ModelError } from './command';

/** A file's text or bytes, or a link. */
type Content = string | Uint8Array | { readonly target: string };

/** Null deletes the file. `like` is the file whose owner and mode it takes, where it was renamed. */
export type Replacement = readonly [path: string, content: Content | null, like?: string];

/** Whether a file is one that was written beside its place, and has not yet taken it. */
export function isStaged(path: string): boolean {
  return /(^|[/\\])\.cluster-model-[\da-f-]{36}\.tmp$/.test(path);
}

const endingSignals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Writes a text beside its file, and returns the step that puts it in place. `made` lists all that is new. */
function stage(file: string, text: Content, like: string, made: string[]): () => void {
  const folder = fs.mkdirSync(dirname(file), { recursive: true });
  if (folder) made.push(folder);
  const isLink = typeof text === 'object' && 'target' in text;
  const path = !isLink && fs.existsSync(file) ? fs.realpathSync(file) : file;
  const temporary = join(dirname(path), `.cluster-model-${randomUUID()}.tmp`);
  made.push(temporary);
  if (isLink) {
    fs.symlinkSync(text.target, temporary);
    return () => fs.renameSync(temporary, path);
  }
  const old = fs.statSync(like, { throwIfNoEntry: false });
  fs.writeFileSync(temporary, text, {
    flag: 'wx',
    flush: !!old,
    mode: old || holdsSecrets(file, Buffer.from(text).toString()) ? 0o600 : 0o666,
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

function remove(file: string, top = dirname(file)): void {
  fs.unlinkSync(file);
  for (
    let folder = dirname(file);
    relative(top, folder) && fs.readdirSync(folder).length === 0;
    folder = dirname(folder)
  )
    fs.rmdirSync(folder);
}

/**
 * Makes the changes in order, deletions last. All texts are written beside their files before any takes
 * its place, so a full disk or Ctrl+C changes either nothing or all, and leaves no temporary file.
 * Folders below `top` that the deletions leave empty go too.
 */
export async function replaceFiles(changes: readonly Replacement[], top?: string): Promise<void> {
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
    made = made.filter(isStaged);
    for (const step of steps) step();
    for (const [path, text] of changes) if (text === null) remove(path, top);
    made = [];
  } finally {
    for (const path of made.reverse()) fs.rmSync(path, { force: true, recursive: true });
    await takeSignals();
    for (const name of endingSignals) process.off(name, hold);
    if (signal) process.kill(process.pid, signal);
  }
}
