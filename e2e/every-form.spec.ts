import { expect, test } from '@playwright/test';
import { hasRealReclass, realInventory } from '../src/test-support/real-reclass';
import { downloadZip, openSection } from './support/app';
import { addRow, answer, button, card, chooseScope, field, type } from './support/forms';
import { expectText, showPreview } from './support/monaco';
import { createCluster } from './support/wizard';

test.skip(!hasRealReclass());

async function fillCluster(page) {
  await openSection(page, 'Cluster');
  for (const [opener, label, text, confirm] of [
    ['Rename…', 'Cluster name', 'edge', 'Rename'],
    ['Change…', 'Domain', 'edge.example', 'Change domain'],
  ]) {
    await button(page, opener).click();
    await field(page.getByRole('dialog'), label).fill(text);
    await button(page.getByRole('dialog'), confirm).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await type(page, 'Kubernetes version', '1.12.3');
  await type(page, 'Image registry', 'mirror.example/k8s');
  await type(page, 'Kubernetes DNS domain', 'pods.example');
  await type(page, 'Service range', '10.96.0.0/16');
  await expect(field(page, 'Cluster DNS address')).toHaveValue('10.96.0.10');
  await type(page, 'Cluster DNS address', '10.96.0.53');
  await type(page.getByRole('group', { name: 'Control network' }), 'Subnet', '172.20.1.0/24');
  await type(page.getByRole('group', { name: 'Deploy network' }), 'Subnet', '172.20.0.0/24');
  await expect(field(page, 'Deploy address')).toHaveValue('172.20.0.5');
  await type(page.getByRole('group', { name: 'Deploy network' }), 'Gateway', '172.20.0.254');
  await answer(page, 'Add network', { Name: 'storage', Subnet: '172.20.2.0/24' });
  await type(page, 'API address (VIP)', '172.20.1.250');
  await type(page, 'VIP interface', 'ens4');
  await field(page, 'etcd network').selectOption('deploy');
  await type(card(page, 'Salt master'), 'Hostname', 'salt01');
  await type(page, 'Deploy address', '172.20.0.6');

  await expect(field(page, 'Admin password')).toHaveAttribute('type', 'password');
  await button(page, 'Reveal Admin password').click();
  await expect(field(page, 'Admin password')).toHaveAttribute('type', 'text');
  await type(page, 'Admin password', 'Correct-Horse-9-Battery');
  const token = await field(page, 'Kubelet token').inputValue();
  await button(page, 'Regenerate Kubelet token').click();
  await expect(field(page, 'Kubelet token')).not.toHaveValue(token);
}

async function fillHosts(page) {
  await openSection(page, 'Control nodes');
  await type(page, 'control address of ctl02', '172.20.1.42');
  await openSection(page, 'Compute nodes');
  await type(page, 'Hostname of cmp02', 'worker7');

  await openSection(page, 'Interfaces');
  await chooseScope(page, 'Compute nodes');
  await page.getByRole('tab', { name: 'ens4' }).click();
  await type(page, 'MTU', '9000');
  await answer(page, 'Add bond', { 'NIC 1': 'ens5', 'NIC 2': 'ens6' });
  await field(page, 'Mode').selectOption('802.3ad');
  await answer(page, 'Add VLAN', { 'VLAN id': '30', 'Source of Address': 'Storage network' });
  await addRow(card(page, 'bond0.30'), 'nameserver', '172.20.2.2');
  await addRow(page, 'command', 'echo "${IFACE}" > /run/up');
  await answer(page, 'Add NIC', { 'Device name': 'ens7' });
  await field(card(page, 'ens7'), 'Addressing').selectOption('dhcp');

  await openSection(page, 'Routes and DNS');
  await button(card(page, 'Routes on ens4'), 'Route the service range').click();
  await answer(card(page, 'Routes on ens3'), 'Add route', {
    Destination: '192.0.2.0/24',
    Gateway: '172.20.0.9',
    Name: 'office',
  });
  await type(page, 'Nameserver 2', '9.9.9.9');
  await addRow(page, 'search domain', 'corp.example');
  await addRow(page, 'option', 'ndots:2');
}

async function fillKubernetes(page) {
  await openSection(page, 'Network engine');
  await type(page, 'Pod range', '10.64.0.0/16');

  await openSection(page, 'Docker');
  await type(page, 'Package', 'docker-ce');
  await type(page, 'Bridge address (bip)', '172.30.0.1/24');
  await type(page, 'Storage driver', 'aufs');
  await type(page, 'Log driver', 'journald');
  // journald takes no max-size, so that row goes.
  await expect(field(page, 'Log option 1 name')).toHaveValue('labels');
  await addRow(page, 'log option', 'tag', '{{.Name}}');
  await addRow(page, 'mirror', 'https://mirror.example');
  await addRow(page, 'registry', 'registry.example:5000');
  await addRow(page, 'option', 'live-restore', 'true');

  await openSection(page, 'Kubelet');
  await field(page, 'Source of Bind address').selectOption({ label: 'Deploy network' });
  await field(page, 'Allow privileged').uncheck();
  await field(page, 'Fail on swap').uncheck();
  await field(page, 'Control nodes take pods').check();
  await addRow(page, 'flag', 'max-pods', '55');
  await field(page, 'Verbosity').fill('5');
}

test('what is typed in every form reaches the preview, and the pillars of real reclass', async ({ page }) => {
  await createCluster(page);
  await fillCluster(page);
  await fillHosts(page);
  await fillKubernetes(page);

  const preview = await showPreview(page, { node: 'ctl02', view: '/etc/default/kubelet' });
  const flags = [
    '--v=5',
    '--address=172.20.0.12',
    '--allow-privileged=False',
    '--fail-swap-on=False',
    '--max-pods=55',
  ];
  for (const flag of [...flags, '--cluster_dns=10.96.0.53', '--cluster_domain=pods.example']) {
    await expectText(preview).toContain(flag);
  }
  await expectText(preview).not.toContain('NoSchedule');

  const nodes = realInventory(await downloadZip(page));
  const pillar = (hostname) => nodes[`${hostname}.edge.example`].parameters;
  expect(
    Object.keys(nodes)
      .map((name) => name.split('.')[0])
      .sort(),
  ).toEqual(['cmp01', 'ctl01', 'ctl02', 'ctl03', 'salt01', 'worker7']);
  const kubelet = { allow_privileged: false, fail_on_swap: false, daemon_opts: { 'max-pods': 55 } };
  expect(pillar('ctl02')).toMatchObject({
    _param: {
      cluster_name: 'edge',
      single_address: '172.20.1.42',
      cluster_vip_address: '172.20.1.250',
      salt_master_host: '172.20.0.6',
    },
    etcd: { server: { bind: { host: '172.20.0.12' } } },
    kubernetes: {
      master: {
        kubelet: { ...kubelet, address: '172.20.0.12' },
        verbosity: 5,
        unschedulable: false,
        service_addresses: '10.96.0.0/16',
        apiserver: { internal_address: '10.96.0.1' },
        admin: { password: 'Correct-Horse-9-Battery' },
      },
    },
  });
  expect(pillar('worker7')).toMatchObject({
    _param: { calico_private_network: '10.64.0.0' },
    kubernetes: {
      pool: { kubelet },
      common: { hyperkube: { image: 'mirror.example/k8s/hyperkube-amd64:v1.12.3' } },
    },
    docker: {
      host: {
        pkgs: expect.arrayContaining(['docker-ce']),
        insecure_registries: ['registry.example:5000'],
        options: {
          bip: '172.30.0.1/24',
          'storage-driver': 'aufs',
          'log-driver': 'journald',
          'log-opts': { tag: '{{.Name}}' },
          'registry-mirrors': ['https://mirror.example'],
          'live-restore': true,
        },
      },
    },
  });
  expect(pillar('worker7').linux.network).toMatchObject({
    resolv: { dns: ['8.8.8.8', '9.9.9.9'], search: ['corp.example'], options: ['ndots:2'] },
    interface: {
      ens3: { gateway: '172.20.0.254', route: { office: { address: '192.0.2.0', gateway: '172.20.0.9' } } },
      ens4: { mtu: 9000, route: { kubernetes_services: { address: '10.96.0.0', gateway: '172.20.1.22' } } },
      ens5: { type: 'slave', master: 'bond0' },
      ens7: { proto: 'dhcp' },
      bond0: { mode: '802.3ad', slaves: 'ens5 ens6' },
      'bond0.30': {
        address: '172.20.2.22',
        name_servers: ['172.20.2.2'],
        pre_up_cmds: ['echo "${IFACE}" > /run/up'],
      },
    },
  });
});
