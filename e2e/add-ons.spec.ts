import { expect, test } from '@playwright/test';
import { downloadZip, openSection } from './support/app';
import { addRow, answer, button, card, field, type } from './support/forms';
import { editorText, expectText, previewPane, showPreview } from './support/monaco';
import { choose, createCluster } from './support/wizard';

test.beforeEach(({ page }) => createCluster(page, { target: 'kubeadm' }));

test('the engine’s values follow its form, and are downloaded as they are shown', async ({ page }) => {
  const pane = previewPane(page);
  await openSection(page, 'Network engine');
  await field(page, 'Encapsulation').selectOption('ipip');
  await expectText(pane).toContain('mtu: 1480');

  await choose(page, 'cilium');
  await button(page, 'Review the switch to Cilium').click();
  await button(page.getByRole('dialog'), 'Switch').click();
  // The form is made anew once the switch shows.
  await expect(page.getByRole('radio', { name: /^Cilium/ })).toBeChecked();
  await type(page, 'Pod range', '172.24.0.0/16');
  await expectText(pane).toContain('- 172.24.0.0/16');
  await field(page, 'Values').fill('hubble:\n  relay:\n    enabled: true');
  await field(page, 'Values').blur();
  await expectText(pane).toContain('relay:');

  const files = await downloadZip(page);
  expect(files.get('deploy/charts/cilium/values.yaml')).toBe(await editorText(pane));
  expect([...files.keys()].filter((path) => path.includes('calico'))).toEqual([]);
});

test('MetalLB’s pool reaches the address map, and a chart and a manifest the download', async ({ page }) => {
  await openSection(page, 'Add-ons');
  await field(card(page, 'MetalLB'), 'Install').check();
  await addRow(card(page, 'MetalLB'), 'range', '10.20.0.200-10.20.0.250');
  await expectText(previewPane(page)).toContain('- 10.20.0.200-10.20.0.250');

  await answer(page, 'Add chart', {
    Name: 'ingress',
    Repository: 'https://charts.example.org',
    Chart: 'traefik',
    'Chart version': '1.2.3',
    Namespace: 'ingress',
  });
  const objects = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: blue\n';
  await answer(page, 'Add manifest', { Name: 'teams', Objects: objects });
  const values = field(card(page, 'Your Helm charts'), 'Values');
  await values.fill('password: opensesame');
  await values.blur();
  await expect(card(page, 'Your Helm charts')).toContainText('password is a secret');
  await values.fill('replicas: 2');
  await values.blur();
  await expectText(await showPreview(page, { view: 'deploy/charts/ingress/values.yaml' })).toBe(
    'replicas: 2\n',
  );

  const files = await downloadZip(page);
  expect(files.get('deploy/charts/ingress/values.yaml')).toBe('replicas: 2\n');
  expect(files.get('deploy/manifests/teams.yaml')).toBe(objects);
  await openSection(page, 'Overview');
  await page.getByRole('link', { name: /^Address pool: 10.20.0.200–250/ }).click();
  await expect(card(page, 'MetalLB').getByRole('textbox').first()).toBeFocused();
});
