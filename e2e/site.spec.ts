import { expect, test } from '@playwright/test';
import { expectNoProblems, openSection } from './support/app';
import { addRow, answer, card, field, type } from './support/forms';
import { expectAccessible } from './support/look';
import { expectText, previewPane, showPreview } from './support/monaco';
import { createCluster } from './support/wizard';

test('a site behind a firewall, with sign-in and BGP, by the forms alone', async ({ page }) => {
  test.slow();
  const shown = () => expectText(previewPane(page));
  await createCluster(page, { target: 'kubeadm' });

  await openSection(page, 'Cluster');
  await field(page, 'Load balancer').selectOption('loopback');
  await field(page, 'Load balancer').blur();
  await type(page, 'Name for admins', 'api.example.org');
  await openSection(page, 'Overview');
  await expect(card(page, 'Networks')).toContainText('its own HAProxy, at 127.0.0.1:8443');

  await openSection(page, 'Proxy and mirrors');
  await shown().toContain('registry.k8s.io/kube-apiserver');
  await type(page, 'Address', 'http://me:secret@proxy.example.org');
  await expect(card(page, 'Proxy').getByRole('alert')).toContainText('no password');
  await type(page, 'Address', 'http://proxy.example.org:3128');
  await type(page, 'Images', 'https://images.example.org');
  await showPreview(page, '/etc/cluster-model/proxy.env');
  await shown().toMatch(/NO_PROXY=.*10\.20\.0\.0\/24.*images\.example\.org/);
  await expectAccessible(page, 'the firewall');

  await openSection(page, 'Sign-in');
  await type(page, 'Issuer', 'https://id.example.org');
  await answer(page, 'Add group', { Group: 'blue-team' });
  await addRow(page, 'namespace', 'blue', 'edit');
  await showPreview(page, 'deploy/manifests/sign-in.yaml');
  await shown().toContain('name: oidc:blue-team');

  await openSection(page, 'BGP');
  await page.getByText('Peer with the switches').click();
  await type(page, 'Switch’s AS', '65001');
  await showPreview(page, 'deploy/manifests/bgp.yaml');
  await shown().toContain('asNumber: 65001');

  await openSection(page, 'Container runtime');
  await addRow(page, 'CRI plugin key', 'max_concurrent_downloads', '5');
  await showPreview(page, '/etc/containerd/config.toml');
  await shown().toContain('max_concurrent_downloads = 5');
  await expectNoProblems(page);
});
