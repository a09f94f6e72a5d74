import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readGo, readGoFolders, staging } from './go-source.mjs';

const serving = [staging('apiserver/pkg/server'), staging('component-base')];

/** Where each program declares its flags, beside its own folder of `cmd`. */
export const flagFolders = {
  kubelet: [staging('component-base')],
  'kube-apiserver': [...serving, 'pkg/kubeapiserver/options', 'pkg/controlplane/apiserver/options'],
  'kube-controller-manager': [...serving, staging('controller-manager'), staging('cloud-provider/options')],
  'kube-scheduler': serving,
};

/** The types whose values we can judge, by their names in help texts and in Go. */
const judged = { bool: 'bool', int: 'int64', int32: 'int32', int64: 'int64', duration: 'duration' };
const typeOf = (name) => judged[name.toLowerCase()] ?? 'string';

function declaredFlags(root, program) {
  readGo(root, `cmd/${program}/app/options/options.go`);
  const source = readGoFolders(root, [`cmd/${program}`, ...flagFolders[program]]);
  const calls = source.matchAll(
    /\.(\w*)VarP?\(.*?, "([a-z][a-z0-9-]*)",|\.(String|Bool|Int|Duration)\("([a-z][a-z0-9-]*)",/g,
  );
  return Object.fromEntries([...calls].map((call) => [call[2] ?? call[4], typeOf(call[1] ?? call[3])]));
}

/** What the program lists, and those of the declared flags that it takes without listing them. */
function askedFlags(binary, declared) {
  const run = (...words) => spawnSync(binary, [...words, '--help'], { encoding: 'utf8' });
  const listed = run().stdout.matchAll(/^ {2,6}(?:-\w, )?--([\w-]+)(?: (\S+))?/gm);
  const rows = Object.fromEntries([...listed].map(([, name, type]) => [name, typeOf(type ?? 'bool')]));
  for (const [name, type] of Object.entries(declared))
    if (!rows[name] && !run(`--${name}=`).stderr.includes('unknown flag')) rows[name] = type;
  return rows;
}

export const hasProgram = (root, program) => existsSync(join(root, 'bin', program));

/**
 * Only a built program knows its flags for certain, since some names are put together at run time.
 * Without one, the version before is changed by what the sources of the two declare differently.
 */
export function readFlags(root, program, before) {
  const declared = declaredFlags(root, program);
  if (hasProgram(root, program)) return askedFlags(join(root, 'bin', program), declared);
  if (!before) throw new Error(`The first checkout needs bin/${program}.`);
  const declaredBefore = declaredFlags(before.root, program);
  return Object.fromEntries([
    ...Object.entries(before.rows).filter(([name]) => declared[name] || !declaredBefore[name]),
    ...Object.entries(declared).filter(([name]) => !declaredBefore[name]),
  ]);
}
