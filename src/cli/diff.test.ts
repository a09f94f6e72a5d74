import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { kubeadmCluster } from '../test-support/clusters';
import { commitAll, git, runIn } from '../test-support/command-line';
import { writeFolder } from '../test-support/folders';
import { labModel, withCopy } from '../test-support/lab-model';
import { pillar, plant, replaced } from '../test-support/planted';

const model = kubeadmCluster({ name: 'demo', control: 1 });
const withKubelet = (files) =>
  plant(pillar({ 'kubeadm:kubelet:maxPods': 50 }, 'kubernetes/compute.yml'), files);
const computes = ['cmp01.demo.local', 'cmp02.demo.local'];
let root;

beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'cluster-model-'))));
afterEach(() => rmSync(root, { recursive: true }));

function diff(before, after, ...flags) {
  writeFolder(join(root, 'old'), before);
  writeFolder(join(root, 'new'), after);
  return runIn(root, 'diff', 'old', 'new', ...flags);
}

const nodesOf = async (folder, ...args) =>
  Object.keys(JSON.parse((await runIn(folder, 'diff', ...args, '--json')).stdout));

it('says so where no node changes', async () => {
  expect(await diff(model, model)).toEqual({ code: 0, stdout: 'No node changes.\n', stderr: '' });
  expect((await diff(model, model, '--json')).stdout).toBe('{}\n');
});

it('prints each changed node as JSON, from a zip too', async () => {
  writeFileSync(
    join(root, 'old.zip'),
    zipSync(Object.fromEntries([...model].map(([file, text]) => [file, strToU8(text)]))),
  );
  writeFolder(join(root, 'new'), withKubelet(model));
  const nodes = JSON.parse((await runIn(root, 'diff', 'old.zip', 'new', '--json')).stdout);
  expect(Object.keys(nodes)).toEqual(computes);
  expect(nodes[computes[1]]).toEqual({
    status: 'changed',
    effects: ['The kubelet restarts. Its pods keep running.'],
    files: {
      '/var/lib/kubelet/config.yaml': expect.stringMatching(/^--- \/var[^]*\n@@ [^]*\n\+maxPods: 50\n/),
      '/etc/kubernetes/kubeadm.yaml': expect.stringContaining('+patches:'),
      '/etc/kubernetes/patches/kubeletconfiguration+merge.yaml': expect.stringMatching(
        /^--- \/dev\/null\n.*\n@@ -0,0 \+1,1 @@\n\+maxPods: 50\n$/,
      ),
    },
  });
});

it('lists in JSON a change that only the cluster has', async () => {
  const after = plant(
    pillar({ 'kubeadm:charts:metrics-server:values:replicas': 2 }, 'kubernetes/addons.yml'),
    model,
  );
  expect(JSON.parse((await diff(model, after, '--json')).stdout)).toMatchObject({
    'ctl01.demo.local': {
      effects: [expect.stringContaining('Helm')],
      cluster: { files: { 'charts/metrics-server/values.yaml': expect.stringContaining('+replicas: 2') } },
    },
  });
});

it('refuses wrong usage', async () => {
  for (const flags of [
    ['--format', 'sarif'],
    ['--json', '--format', 'markdown'],
    ['--cluster', 'other'],
    ['third'],
  ])
    expect((await diff(model, model, ...flags)).code).toBe(2);
  expect((await runIn(root, 'diff', 'old', 'gone')).stderr).toContain(
    'no folder, zip or git revision "gone"',
  );
});

describe('of a Salt model', () => {
  const lab = labModel();
  const file = 'classes/cluster/lab/kubernetes/init.yml';

  it.each(['text', 'json', 'markdown'])('masks secrets in %s', async (format) => {
    const { stdout } = await diff(
      lab,
      replaced(lab, file, 'Zt7HcV3yQd5LoB9iSu4e', 'brandNewToken'),
      '--format',
      format,
    );
    expect(stdout).toContain('ETCD_INITIAL_CLUSTER_TOKEN');
    expect(stdout).not.toMatch(/Zt7H|brandNew/);
  });

  it('keeps users’ text as text', async () => {
    const marked = '  "<b>@all`[x](y)": "```\\n# Title\\n::error::no\\e[2J"\n';
    const after = replaced(lab, file, 'parameters:\n', `parameters:\n${marked}`);
    const markdown = (await diff(lab, after, '--format', 'markdown')).stdout;
    const outsideCode = markdown
      .replace(/^(`{3,})\w+\n[^]*?\n\1$/gm, '')
      .replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    expect(markdown).toContain('`` <b>@all`[x](y) ``');
    expect(outsideCode).not.toMatch(/<b>|@all|\[x|Title|`/);
    expect((await diff(lab, after)).stdout).not.toMatch(/^\s*::|(?!\n)\p{Cc}/mu);
  });

  it('fits a long change into one comment, with its effects and commands', async () => {
    const keys = Array.from({ length: 900 }, (_, index) => `  key${index}: ${'x'.repeat(90)}\n`);
    const { stdout } = await diff(
      lab,
      replaced(lab, file, 'parameters:\n', `parameters:\n${keys.join('')}`),
      '--format',
      'markdown',
    );
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/Left out for length[^]*state\.apply/);
  });

  it('keeps to the chosen cluster, as the other commands do', async () => {
    const both = withCopy(lab, 'edge');
    const after = replaced(both, 'classes/cluster/edge/kubernetes/compute.yml', '172.31.255.1', '172.30.0.1');
    expect((await diff(both, after)).stdout).toContain('== Cluster edge');
    const inEdge = async (...args) => runIn(root, ...args, '--cluster', 'edge');
    expect((await diff(both, after, '--cluster', 'lab')).stdout).toBe('No node changes.\n');
    expect((await inEdge('render', 'new', 'cmp01')).stdout).toContain('cmp01.edge.example');
    expect((await inEdge('check', 'new', '--json')).stdout).not.toContain('cluster/lab/');
    expect(JSON.parse((await inEdge('inventory', 'new')).stdout).nodes).toEqual({});
    expect((await inEdge('nodeinfo', 'new', 'cmp01.lab.example')).stderr).toContain(
      'not of the cluster edge',
    );
    expect((await runIn(root, 'export', 'new', 'out', '--cluster', 'egde')).stderr).toContain(
      'Choose from edge, lab.',
    );
  });
});

describe('of git revisions', () => {
  it('reads the folder that it is compared with, or that it names', async () => {
    commitAll(root);
    for (const name of ['a', 'b']) writeFolder(join(root, 'models', name), model);
    commitAll(root);
    writeFolder(join(root, 'models/a'), withKubelet(model));
    expect(await nodesOf(root, 'HEAD', 'models/a')).toEqual(computes);
    expect(await nodesOf(root, 'HEAD', 'models/b')).toEqual([]);
    expect(await nodesOf(root, 'HEAD~1', 'models/b')).toEqual(['ctl01.demo.local', ...computes]);
    commitAll(root);
    expect(await nodesOf(join(root, 'models/a'), 'HEAD~1', 'HEAD')).toEqual(computes);
    expect(await nodesOf(join(root, 'models/a'), 'HEAD:models/b', 'HEAD:./')).toEqual(computes);
  });

  it('follows links, and takes a submodule as that revision had it', async () => {
    const [layer, top] = [join(root, 'layer'), join(root, 'top')];
    const motd = (text) => new Map([['motd.yml', `parameters: {motd: ${text}}`]]);
    writeFolder(layer, motd('old'));
    commitAll(layer);
    mkdirSync(join(top, 'classes'), { recursive: true });
    writeFolder(top, new Map([['nodes/a.yml', 'classes: [alias.motd]']]));
    symlinkSync('system', join(top, 'classes/alias'));
    git(top, 'init');
    git(top, 'submodule', 'add', layer, 'classes/system');
    commitAll(top);
    expect(await nodesOf(top, 'HEAD', '.')).toEqual([]);
    writeFolder(join(top, 'classes/system'), motd('new'));
    commitAll(join(top, 'classes/system'));
    expect((await runIn(top, 'diff', 'HEAD', '.')).stdout).toContain('| -old\n  | +new');
  });
});
