import { execFileSync } from 'node:child_process';
import { vi } from 'vitest';
import { runCommandLine } from '../cli/run-command-line';

/** Runs the command in this process, in a folder. */
export async function runIn(folder, ...args) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((output[name] += text)));
  }
  const before = process.cwd();
  process.chdir(folder);
  try {
    return { code: await runCommandLine(args), ...output };
  } finally {
    process.chdir(before);
    vi.restoreAllMocks();
  }
}

export function git(folder, ...args) {
  const options = [
    'user.name=Test',
    'user.email=test@example.com',
    'commit.gpgsign=false',
    'protocol.file.allow=always',
  ];
  execFileSync('git', ['-C', folder, ...options.flatMap((option) => ['-c', option]), ...args], {
    stdio: 'pipe',
  });
}

/** Commits all that the folder holds, and makes it a repository if it is none. */
export function commitAll(folder) {
  git(folder, 'init');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--allow-empty', '--message', 'Change the model');
}
