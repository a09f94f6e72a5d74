import { expect, test } from '@playwright/test';
import { downloadZip, expectNoProblems, openSection, openZip, sectionLink, undo } from './support/app';
import { button, card, field } from './support/forms';
import { expectAccessible } from './support/look';
import { pickNode } from './support/monaco';
import { createCluster } from './support/wizard';

const settings = 'classes/cluster/east/kubernetes/init.yml';

test('each job has its command, with the cluster’s names, and the export says the same', async ({ page }) => {
  await createCluster(page, { name: 'east', domain: 'lab', target: 'kubeadm' });
  await openSection(page, 'Operations');
  await expect(card(page, 'Restore')).toContainText('~/cluster-backups/east/');
  const commands = await page.getByRole('main').locator('code').allTextContents();
  const files = await downloadZip(page);
  expect(commands).toHaveLength(6);
  for (const command of commands) {
    expect(files.has(`deploy/${/inventory\.yml (\S+)/.exec(command)?.[1]}`)).toBe(true);
    expect(files.get('deploy/README.md')).toContain(command.replace(/node=\S+/, 'node='));
  }

  const removal = card(page, 'Remove or replace a node');
  await pickNode(removal, 'ctl02');
  await page.getByRole('checkbox', { name: /^Only check/ }).check();
  await expect(removal.locator('code')).toHaveText(
    'ansible-playbook -i inventory.yml remove.yml -e node=ctl02.lab --check --diff',
  );
});

test('the next version shows what it drops, and the move mends that in one undo step', async ({ page }) => {
  await createCluster(page, { name: 'east', target: 'kubeadm', kubernetesVersion: '1.35.8' });
  const files = await downloadZip(page);
  const gates =
    '    kubelet:\n      featureGates:\n        CSIMigrationPortworx: true\n        ImageVolume: false\n';
  await openZip(page, new Map(files).set(settings, files.get(settings).replace('    kubelet:\n', gates)));
  await openSection(page, 'Operations');
  await expect(field(page, 'Next version').locator('option')).toHaveText(['Next version…', '1.36.4']);
  await field(page, 'Next version').selectOption('1.36.4');
  await expect(page.getByRole('list', { name: 'What 1.36.4 drops' }).getByRole('listitem')).toHaveText([
    /CSIMigrationPortworx: it was removed in 1\.36.*Fix: Remove CSIMigrationPortworx/,
    /ImageVolume is locked to true in 1\.36.*Fix: Remove ImageVolume/,
  ]);
  await expectAccessible(page, 'Operations');

  await button(page, 'Review the move to 1.36.4').click();
  await button(page.getByRole('dialog'), 'Move').click();
  await expect(card(page, 'Upgrade Kubernetes')).toContainText('The model has 1.36.4.');
  await expectNoProblems(page);
  expect((await downloadZip(page)).get(settings)).toBe(files.get(settings).replace('v1.35.8', 'v1.36.4'));
  await undo(page);
  await expect(card(page, 'Upgrade Kubernetes')).toContainText('The model has 1.35.8.');
});

test('a Salt model has no such page', async ({ page }) => {
  await createCluster(page);
  await expect(sectionLink(page, 'Operations')).toBeHidden();
});
