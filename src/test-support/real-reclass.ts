import { spawnSync } from 'node:child_process';
import { hasTool } from './environment';
import { withFolder } from './folders';

// Debian's packages install for the system's Python, which need not be the first on PATH.
export const python = process.env.RECLASS_PYTHON ?? '/usr/bin/python3';

/** reclass 1.7.0 uses a name that Python 3.10 removed. */
export const reclassPrelude =
  'import collections, collections.abc; collections.Iterable = collections.abc.Iterable';

export function hasRealReclass() {
  return hasTool('reclass', spawnSync(python, ['-c', 'import reclass']).status === 0);
}

export function runRealReclass(...args) {
  const program = `${reclassPrelude}; from reclass.cli import main; main()`;
  return spawnSync(python, ['-c', program, ...args], { encoding: 'utf8', maxBuffer: 2 ** 29 });
}

function realAnswer(files, ...args) {
  return withFolder(files, (folder) => {
    const result = runRealReclass('-b', folder, '-o', 'json', ...args);
    if (result.status !== 0) throw new Error(`reclass refused the model:\n${result.stderr}`);
    return JSON.parse(result.stdout);
  });
}

/** Each node as real reclass resolves it, by name. Throws where reclass refuses. */
export function realInventory(files) {
  return realAnswer(files, '-i').nodes;
}

export function realNodeInfo(files, node) {
  return realAnswer(files, '-n', node);
}
