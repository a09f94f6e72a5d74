import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { checkProject } from '../checks/check-project';
import { pillarOf, projectOf } from '../test-support/changed-model';
import { readFolder, withFolder } from '../test-support/folders';
import { ModelError, UsageError } from './command';
import { newModel } from './new';

beforeEach(() => {
  for (const stream of [process.stdout, process.stderr]) vi.spyOn(stream, 'write').mockReturnValue(true);
  return () => vi.restoreAllMocks();
});

/** Runs `new`, with `csv` as its --nodes. A failure must leave no folder behind. */
function create(flags, csv) {
  return withFolder(new Map([['nodes.csv', csv ?? '']]), async (folder) => {
    const model = join(folder, 'model');
    try {
      await newModel([model, ...flags.split(' '), ...(csv ? ['--nodes', join(folder, 'nodes.csv')] : [])]);
    } catch (error) {
      expect(existsSync(model)).toBe(false);
      throw error;
    }
    return readFolder(model);
  });
}

const hostnames = (files) =>
  projectOf(files)
    .nodes.map(({ hostname }) => hostname)
    .sort();

test('every flag reaches the model', async () => {
  const files = await create(
    '--name lab --target salt --domain lab.test --control 1 --compute 1 --engine flannel --layout single-nic',
  );
  expect(hostnames(files)).toEqual(['cfg01', 'cmp01', 'ctl01']);
  const { linux, kubernetes } = pillarOf(files, 'cmp01');
  expect(linux.network.fqdn).toBe('cmp01.lab.test');
  expect(Object.keys(linux.network.interface)).toEqual(['ens3']);
  expect(kubernetes.pool.network.flannel.enabled).toBe(true);
});

test.each([
  ['', 'kubeadm', '1.37.4'],
  [' --engine cilium --kubernetes-version v1.34.3', 'kubeadm', '1.34.3'],
  [' --base bundled', 'salt', expect.stringMatching(/^1\.11/)],
  [' --engine opencontrail4', 'salt', expect.stringMatching(/^1\.11/)],
])('new%s makes a model for %s', async (flags, target, version) => {
  const project = projectOf(await create(`--name lab --control 1 --compute 0${flags}`));
  const { kubernetesVersion } = project.target.readNode(project.resolve('ctl01.lab.local').parameters);
  expect([project.target.id, kubernetesVersion.value]).toEqual([target, version]);
});

test('--base upstream leaves out the shared layers', async () => {
  const folders = [...(await create('--name lab --base upstream')).keys()].map(
    (path) => /^classes\/\w+/.exec(path)?.[0],
  );
  expect(new Set(folders.filter(Boolean))).toEqual(new Set(['classes/cluster']));
});

test.each([
  ['--control 3', /--name is required/],
  ['--name A/b', /--name A\/b: Type lower-case/],
  ['--name lab --control 4', /--control 4: Choose 1, 3, 5 or 7/],
  ['--name lab --compute 1e3', /--compute 1e3/],
  ['--name lab --engine weave', /--engine weave: type one of calico/],
  ['--name lab --target salt --engine cilium', /--engine cilium: With Salt, choose one of calico/],
  ['--name lab --target kubeadm --base upstream', /--base: a kubeadm model has no base layer/],
  ['--name lab --kubernetes-version 1.32.0', /--kubernetes-version 1.32.0: Type a whole version from 1.33/],
  ['--name lab --nodes /no/such.csv', /no such file/],
])('%s is wrong usage', async (flags, message) => {
  await expect(create(flags)).rejects.toThrow(UsageError);
  await expect(create(flags)).rejects.toThrow(message);
});

test('a folder that is not empty is left alone', async () => {
  const files = new Map([['notes.txt', 'mine']]);
  await withFolder(files, async (folder) => {
    await expect(newModel([folder, '--name=lab'])).rejects.toThrow(/not empty/);
    expect(readFolder(folder)).toEqual(files);
  });
});

test('--nodes takes the networks from the table, and keeps every other address clear of it', async () => {
  const csv =
    'Host;Role;Control IP;Deploy IP\nboss;master;10.128.4.10;10.254.0.5\nw1;worker;10.128.4.9;\nw2;;10.128.5.5;10.254.0.11\n';
  const files = await create('--name lab --engine opencontrail3', csv);
  expect(hostnames(files)).toEqual(['boss', 'cfg01', 'w1', 'w2']);
  expect(pillarOf(files, 'boss').etcd.server.members).toEqual([
    { name: 'boss', host: '10.128.4.10', port: 4001 },
  ]);
  expect(pillarOf(files, 'w2')._param).toMatchObject({
    single_address: '10.128.5.5',
    control_network_subnet: '10.128.4.0/23',
    deploy_network_subnet: '10.254.0.0/24',
  });
  expect(checkProject(projectOf(files)).map(({ message }) => message)).toEqual([]);
});

test('a table that fits a /24 gets a /24', async () => {
  const rows = Array.from({ length: 200 }, (_, index) => `n${index},172.16.10.${index + 2}\n`);
  const { _param } = pillarOf(await create('--name lab', `hostname,address\n${rows.join('')}`), 'n0');
  expect(_param.control_network_subnet).toBe('172.16.10.0/24');
});

test.each([
  ['hostname,address\nw1,10.0.0.30\nw2,10.0.0.300\n', /Line 3/],
  ['hostname,address\nw1,10.0.0.30\nw2,192.168.0.30\n', /10\.0\.0\.30 to 192\.168\.0\.30/],
  ['hostname,role\na,control\nb,control\n', /2 control nodes/],
])('a bad table is a fault that names its cause: %j', async (csv, message) => {
  await expect(create('--name lab', csv)).rejects.toThrow(ModelError);
  await expect(create('--name lab', csv)).rejects.toThrow(message);
});

test('only its owner can read a file that holds a secret', () =>
  withFolder(new Map(), async (folder) => {
    await newModel([folder, '--name=lab', '--target=salt']);
    const holding = [...readFolder(folder)].filter(([, text]) => /: [A-Za-z\d]{32}$/m.test(text));
    expect(new Set(holding.map(([file]) => statSync(join(folder, file)).mode & 0o777))).toEqual(
      new Set([0o600]),
    );
  }));
