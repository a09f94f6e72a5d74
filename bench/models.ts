import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot, sharedPath } from '../src/test-support/environment';
import { readFolder, withFolder } from '../src/test-support/folders';

export const clusterModel = [process.execPath, join(projectRoot, 'dist/cli/cluster-model.js')];

/** The wizard's model. The Salt master declares each node, and the control nodes list them all as hosts. */
function wizardModel(computes) {
  return withFolder([], (folder) => {
    const [node, command] = clusterModel;
    execFileSync(node, [command, 'new', folder, '--target=salt', '--name=bench', `--compute=${computes}`]);
    return readFolder(folder);
  });
}

const racks = 25;

/** A site of 25 racks, each with its own control and deploy subnet, from its spreadsheet. */
function rackedModel(computes, target) {
  const row = (hostname, role, rack, offset) => {
    const on = (network) => `10.${network}.${4 * rack + (offset >> 8)}.${offset & 255}/22`;
    return [hostname, role, `r${rack + 1}`, on(20), on(10)].join();
  };
  const table = [
    'hostname,role,rack,control_address,deploy_address',
    // Salt's control nodes share a virtual address, and so a rack.
    ...[0, 1, 2].map((index) =>
      row(`ctl0${index + 1}`, 'control', target === 'salt' ? 0 : index, 11 + index),
    ),
    ...Array.from({ length: computes }, (_, index) =>
      row(
        `cmp${String(index + 1).padStart(5, '0')}`,
        'compute',
        index % racks,
        21 + Math.floor(index / racks),
      ),
    ),
  ];
  return withFolder([['nodes.csv', table.join('\n')]], (folder) => {
    const [node, command] = clusterModel;
    const flags = [`--target=${target}`, '--name=bench', `--nodes=${join(folder, 'nodes.csv')}`];
    execFileSync(node, [command, 'new', join(folder, 'model'), ...flags], { stdio: 'pipe' });
    return readFolder(join(folder, 'model'));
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
  ...(realFolder
    ? [{ name: 'real model', target: 'salt', build: (computes) => grownModel(realFolder, computes) }]
    : []),
  { name: "wizard's model", target: 'salt', build: wizardModel },
  ...['salt', 'kubeadm'].map((target) => ({
    name: `25 racks, ${target}`,
    target,
    build: (computes) => rackedModel(computes, target),
  })),
];

export function nodeNames(files) {
  return [...files.keys()].flatMap((path) => /^nodes\/(?:.*\/)?(.+)\.yml$/.exec(path)?.[1] ?? []);
}
