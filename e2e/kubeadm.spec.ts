import { expect, test } from '@playwright/test';
import { downloadZip, expectNoProblems, openSection } from './support/app';
import { addRow, answer, card, chooseScope, field, type } from './support/forms';
import { expectAccessible } from './support/look';
import { expectText, pickNode, previewPane, showPreview } from './support/monaco';
import { choose, createCluster } from './support/wizard';

const certificate = '-----BEGIN CERTIFICATE-----\nTUlJQg==\n-----END CERTIFICATE-----';
const publicKey = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 alice@desk';
/** kubeadm writes it on the node. */
const notExported = '/var/lib/kubelet/config.yaml';

async function chooseNode(page, hostname) {
  await chooseScope(page, 'One node');
  await pickNode(page.getByRole('main'), hostname, /^Node to edit/);
}

test('the wizard starts with kubeadm, and offers what the chosen target has', async ({ page }) => {
  const radio = (name) => page.getByRole('radio', { name, exact: true });
  await page.goto('./#/new');
  await expect(radio('kubeadm')).toBeChecked();
  await expect(radio('OpenContrail 4')).toBeHidden();
  await expect(field(page, 'Kubernetes version')).toContainText('1.34.3 (out of support)');
  await expect(page.getByRole('form')).not.toContainText('Salt master');
  await field(page, 'Kubernetes version').selectOption('1.34.3');

  await choose(page, 'salt');
  await choose(page, 'opencontrail4');
  await expect(field(page, 'SSH user')).toBeHidden();
  await expect(card(page, 'What you get')).toContainText('Salt master');

  await choose(page, 'kubeadm');
  await expect(radio('Calico')).toBeChecked();
  await expect(field(page, 'Kubernetes version')).toHaveValue('1.34.3');
  await type(page, 'SSH user', 'no one');
  await expect(field(page, 'SSH user')).toHaveAccessibleDescription(/Type the name of an account/);
});

test('a kubelet field is completed by name, with its type, and refused as the kubelet would', async ({
  page,
}) => {
  await createCluster(page, { target: 'kubeadm' });
  await openSection(page, 'Kubelet');
  await addRow(page, 'field', 'cpuManagerPolicy', 'Static');
  const suggestions = (label) =>
    field(page, label).evaluate(({ list }) => [...list.options].map(({ value }) => value));
  const row = await page.getByLabel(/^Field \d+ name$/).count();
  expect(await suggestions(`Field ${row} name`)).toContain('logging.format');
  expect(await suggestions(`Field ${row} value`)).toEqual(['none', 'static']);
  await expect(card(page, 'More')).toContainText('Text. static gives guaranteed pods cores');
  await expect(card(page, 'More').getByRole('alert')).toContainText('cpuManagerPolicy');
  await expectAccessible(page, 'the kubelet');
  await type(page, `Field ${row} value`, 'none');
  await expectText(previewPane(page)).toContain('cpuManagerPolicy: none');
});

test('from the first screen, through each form, to a zip whose deploy/ equals the previews', async ({
  page,
}) => {
  test.slow();
  await page.goto('./');
  await page.getByRole('button', { name: 'New cluster' }).click();
  await field(page, 'SSH user').fill('deploy');
  await choose(page, 'bond-vlan');
  await page.getByRole('button', { name: 'Create cluster' }).click();

  await openSection(page, 'Cluster');
  await type(page, 'Version', '1.36.2');
  await type(page, 'Virtual address', '10.20.0.200');
  await type(page, 'VRRP id', '77');
  await addRow(page, 'name', 'api.example.org');
  await addRow(page, 'API server flag', '--event-ttl', '2h');
  await field(page, 'Level').selectOption('restricted');

  await openSection(page, 'Machines');
  await type(page, 'Bastion', 'admin@gate.example.org');
  await answer(page, 'Add admin', { Name: 'alice', 'Public key': publicKey });
  await addRow(page, 'sysctl', 'vm.max_map_count', '262144');
  await chooseNode(page, 'cmp02');
  await type(page, 'First address', '192.0.2.7');
  await expect(card(page, 'SSH access').getByRole('button', { name: /^Reset/ })).toBeVisible();
  await expectAccessible(page, 'the machines');

  await openSection(page, 'Interfaces');
  await chooseScope(page, 'Whole cluster');
  await page.getByRole('link', { name: /^bond0:/ }).click();
  await field(page, 'Mode').selectOption('802.3ad');
  await field(page, 'Hash policy').selectOption('layer3+4');

  await openSection(page, 'Routes and DNS');
  await answer(card(page, 'Routes on bond0.20'), 'Add route', { Destination: '198.51.100.0/24' });
  await type(page, 'Metric', '50');

  await openSection(page, 'Container runtime');
  await addRow(card(page, 'Docker Hub'), 'mirror', 'https://mirror.example.org');
  await answer(page, 'Add registry', { Host: 'registry.example.org:5000' });
  await field(page, 'CA certificate').fill(certificate);
  await type(card(page, 'Other registries'), 'Account', 'pull');
  await type(card(page, 'Other registries'), 'Password variable', 'pull_password');
  await expectAccessible(page, 'the runtime');

  await openSection(page, 'Kubelet');
  await type(page, 'Memory for Kubernetes', '1Gi');
  await chooseNode(page, 'cmp01');
  await type(page, 'Max pods', '200');
  await addRow(page, 'label', 'disk=ssd');
  await addRow(page, 'taint', 'gpu=yes:NoSchedule');

  await expectNoProblems(page);
  const zip = await downloadZip(page);
  const exported = (node, path) => zip.get(`deploy/nodes/${node}.demo.local${path}`);
  for (const [node, path, ...texts] of [
    [
      'ctl01',
      '/etc/kubernetes/kubeadm.yaml',
      'v1.36.2',
      '10.20.0.200:8443',
      'api.example.org',
      'event-ttl',
      '1Gi',
    ],
    ['ctl03', '/etc/keepalived/keepalived.conf', 'virtual_router_id 77'],
    ['cmp01', '/etc/kubernetes/kubeadm.yaml', 'disk=ssd', 'key: gpu'],
    ['cmp01', '/etc/kubernetes/patches/kubeletconfiguration+merge.yaml', 'maxPods: 200'],
    ['cmp02', '/etc/containerd/certs.d/docker.io/hosts.toml', 'https://mirror.example.org'],
    ['cmp02', '/etc/containerd/certs.d/registry.example.org:5000/ca.crt', certificate],
    ['cmp02', '/etc/ssh/cluster-admins/deploy', publicKey],
    ['cmp02', '/etc/sysctl.d/90-kubernetes.conf', 'vm.max_map_count = 262144'],
  ]) {
    for (const text of texts) expect(exported(node, path), path).toContain(text);
  }
  const deployed = [...zip].flatMap(([path, text]) => (path.startsWith('deploy/') ? text : [])).join('\n');
  for (const text of ['enforce: restricted', 'transmit-hash-policy: layer3+4', 'metric: 50'])
    expect(deployed).toContain(text);
  for (const text of ['192.0.2.7', 'admin@gate.example.org', 'pull_password'])
    expect(zip.get('deploy/inventory.yml')).toContain(text);

  const views = previewPane(page).getByLabel('What to preview');
  const previewedPaths = () =>
    views.evaluate(({ options }) =>
      [...options].map(({ value }) => value).filter((value) => value.startsWith('/')),
    );
  for (const node of ['ctl01', 'cmp01']) {
    const folder = `deploy/nodes/${node}.demo.local`;
    const paths = [...zip.keys()].flatMap((path) =>
      path.startsWith(folder) ? path.slice(folder.length) : [],
    );
    await showPreview(page, { node });
    await expect.poll(async () => (await previewedPaths()).sort()).toEqual([...paths, notExported].sort());
    for (const path of paths) {
      await showPreview(page, { view: path });
      await expectText(previewPane(page)).toBe(exported(node, path));
    }
  }
});
