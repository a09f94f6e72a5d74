import { expect, test } from '@playwright/test';
import { changedLines } from '../src/test-support/changed-lines';
import { sharedPath } from '../src/test-support/environment';
import { readFolder } from '../src/test-support/folders';
import { asRepository, labModel } from '../src/test-support/lab-model';
import { hasRealReclass, realInventory } from '../src/test-support/real-reclass';
import { downloadZip, openSection, openZip } from './support/app';
import { answer, card, field, type } from './support/forms';

const models = sharedPath('models');
const realModel = (name) => () => readFolder(`${models}/${name}`);

// `lines` counts the lines added and removed in each file, less the node's generated one.
const cases = [
  {
    name: 'lab',
    files: labModel,
    device: 'ens4',
    address: '172.20.1.42',
    lines: {
      'kubernetes/init.yml': [2, 2],
      'kubernetes/compute.yml': [11, 2],
      'kubernetes/control.yml': [2, 0],
    },
  },
  {
    name: 'virtual-mcp11-k8s-calico',
    device: 'ens4',
    address: '172.16.10.42',
    lines: { 'kubernetes/init.yml': [2, 2], 'kubernetes/compute.yml': [5, 0] },
  },
  {
    name: 'k8s-ha-contrail',
    device: 'vhost0',
    address: '172.16.10.42',
    lines: { 'kubernetes/init.yml': [2, 2], 'kubernetes/compute.yml': [5, 1] },
  },
  {
    name: 'designer-calico-bonded',
    device: 'bond0.10',
    key: 'bond0.1',
    address: '172.16.10.42',
    lines: {
      'kubernetes/init.yml': [1, 1],
      'kubernetes/compute.yml': [4, 0],
      'kubernetes/control.yml': [2, 0],
      'kubernetes/networking/compute.yml': [4, 0],
    },
  },
];

const commentsIn = (files) => [...files.values()].flatMap((text) => text.match(/(^|\s)#.*/g) ?? []).sort();
const count = (lines, sign) => lines.filter((line) => line.startsWith(sign)).length;

for (const { name, files = realModel(name), device, key = device, address, lines } of cases) {
  test(`forms change only the lines needed in ${name}, with and without its shared layers`, async ({
    page,
  }) => {
    test.skip(!hasRealReclass() || (name !== 'lab' && !models));
    const before = files();
    await openZip(page, before);
    await openSection(page, 'Kubelet');
    await field(page, 'Fail on swap').uncheck();
    await openSection(page, 'Control nodes');
    await type(page, 'control address of ctl02', address);
    await openSection(page, 'Routes and DNS');
    await answer(card(page, `Routes on ${device}`), 'Add route', {
      Destination: '192.0.2.0/24',
      Name: 'office',
    });
    await openSection(page, 'Docker');
    await field(page, 'Bridge address (bip)').fill('172.30.0.1/24');

    const after = await downloadZip(page);
    const changes = Object.entries(changedLines(before, after));
    const [[nodeFile, nodeLines], ...others] = changes.filter(([file]) => file.startsWith('nodes/'));
    expect([nodeFile, others]).toEqual([expect.stringContaining('/ctl02.'), []]);
    expect(nodeLines).toContain(`+single_address: ${address}`);
    expect(nodeLines.filter((line) => !line.includes('_address: '))).toEqual([]);
    const counts = changes
      .filter(([file]) => file !== nodeFile)
      .map(([file, each]) => [file, [count(each, '+'), count(each, '-')]]);
    expect(Object.fromEntries(counts)).toEqual(lines);
    expect(commentsIn(after)).toEqual(commentsIn(before));

    const nodes = Object.entries(realInventory(after));
    const pillar = (hostname) => nodes.find(([node]) => node.startsWith(`${hostname}.`))[1].parameters;
    expect(pillar('ctl02')._param.single_address).toBe(address);
    for (const hostname of ['ctl02', 'cmp01']) {
      const { kubernetes, docker, linux } = pillar(hostname);
      expect(kubernetes.pool.kubelet.fail_on_swap).toBe(false);
      expect(docker.host.options.bip).toBe('172.30.0.1/24');
      expect(linux.network.interface[key].route.office).toEqual({
        address: '192.0.2.0',
        netmask: '255.255.255.0',
      });
    }

    const repository = asRepository(before);
    await openZip(page, repository);
    await openSection(page, 'Control nodes');
    await expect(field(page, 'Hostname of ctl03')).toBeVisible();
    await openSection(page, 'Kubelet');
    await expect(field(page, 'Allow privileged')).toHaveAccessibleDescription(/Approximate/);
    await openSection(page, 'Docker');
    await field(page, 'Storage driver').fill('aufs');
    expect(changedLines(repository, await downloadZip(page))).toEqual({
      'kubernetes/compute.yml': expect.arrayContaining(['+storage-driver: aufs']),
    });
  });
}
