import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot, sharedPath } from '../src/test-support/environment';
import { readFolder, withFolder } from '../src/test-support/folders';

export const clusterModel = [process.execPath, join(projectRoot, 'dist/cli/cluster-model.js')];

/** The wizard's model. The Salt master declares each node, and the control nodes list them all as hosts. */
export function wizardModel(computes) {
  return withFolder([], (folder) => {
    const [node, command] = clusterModel;
    execFileSync(node, [command, 'new', folder, '--target=salt', '--name=bench', `--compute=${computes}`]);
    return readFolder(folder);
  });
}

/** A real model, grown by copies of its first compute node, each with a name and an address of its own. */
function grownModel(folder, computes) {
  const files = readFolder(folder);
  const present = [...files.keys()].filter((path) => /^nodes\/.*cmp\d+\./.test(path));
  const [first] = present;
  const hostname = /cmp\d+/.exec(first)[0];
  for (let index = present.length + 1; index <= computes; index++) {
    const renamed = (text) => text.replaceAll(hostname, `cmp${String(index).padStart(4, '0')}`);
    const address = `172.17.${Math.floor(index / 250)}.${(index % 250) + 1}`;
    files.set(renamed(first), renamed(files.get(first)).replace(/(single_address:) .*/, `$1 ${address}`));
  }
  return files;
}

const realFolder = process.env.BENCH_MODEL ?? sharedPath('models/virtual-mcp11-k8s-calico');

/** Each takes a number of compute nodes. The first is the one that reclass resolves in full. */
export const models = [
  ...(realFolder ? [{ name: 'real model', build: (computes) => grownModel(realFolder, computes) }] : []),
  { name: "wizard's model", build: wizardModel },
];

export function nodeNames(files) {
  return [...files.keys()].flatMap((path) => /^nodes\/(?:.*\/)?(.+)\.yml$/.exec(path)?.[1] ?? []);
}
