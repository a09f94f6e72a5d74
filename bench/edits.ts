import { openSection, waitForCheck } from '../e2e/support/app';
import { expectText, previewPane, showPreview } from '../e2e/support/monaco';
import { secondsUntil } from './measure';

// Monaco shows a space as a no-break one.
const salt = { view: '/etc/default/kubelet', known: '--v=' };
export const previews = {
  salt: {
    setting: { ...salt, label: 'Verbosity', values: [5, 6, 7, 8], text: (value) => `--v=${value}\u00a0` },
    address: { ...salt, text: (address) => `--address=${address}\u00a0` },
  },
  kubeadm: {
    setting: {
      view: '/var/lib/kubelet/config.yaml',
      known: 'cgroupDriver',
      label: 'Max pods',
      values: [61, 62, 63, 64],
      text: (value) => `maxPods:\u00a0${value}`,
    },
    address: { view: '/etc/kubernetes/kubeadm.yaml', known: 'node-ip', text: (address) => address },
  },
};

const textbox = (page, name) => page.getByRole('textbox', { name }).first();
const until = (page, key, { text }, value) =>
  secondsUntil(page, key, { selector: '.view-lines', text: text(value) });

const computeNodes = (files) =>
  [...files]
    .filter(([path]) => /^nodes\/.*cmp\d+\./.test(path))
    .map(([path, text]) => ({ path, address: /single_address: (.*)/.exec(text)[1] }));

async function nextValue(page, { label, values }) {
  const now = Number(await textbox(page, label).inputValue());
  return String(values[(values.indexOf(now) + 1) % values.length]);
}

async function changeSetting({ page, shown }) {
  const value = await nextValue(page, shown);
  await textbox(page, shown.label).fill(value);
  return until(page, 'Enter', shown, value);
}

/** Each `measure` does one thing on its screen, and returns the seconds until the preview shows it. */
export const actions = [
  { what: 'a setting', turns: 30, measure: changeSetting },
  {
    what: 'a paste',
    turns: 10,
    async measure({ page, shown }) {
      const value = await nextValue(page, shown);
      await page.evaluate((text) => navigator.clipboard.writeText(text), value);
      await textbox(page, shown.label).selectText();
      return until(page, 'Control+v', shown, value);
    },
  },
  {
    what: 'an undo',
    turns: 20,
    async measure({ page, shown }) {
      const before = await textbox(page, shown.label).inputValue();
      await changeSetting({ page, shown });
      await page.waitForTimeout(200);
      return until(page, 'Control+z', shown, before);
    },
  },
  {
    what: 'an address',
    section: 'Compute nodes',
    preview: 'address',
    turns: 20,
    async measure({ page, shown, turn, files }) {
      const [{ address: own }] = computeNodes(files);
      // The last turn gives the node its own address back.
      const address = turn % 4 === 3 ? own : own.replace(/\d+$/, String(7 + (turn % 4)));
      await textbox(page, /^control address of/).fill(address);
      return until(page, 'Enter', shown, address);
    },
  },
  {
    what: 'a switch of node',
    preview: 'address',
    turns: 20,
    async measure({ page, shown, turn, files }) {
      const nodes = computeNodes(files);
      // The preview starts on the first.
      const { path, address } = nodes[(1 + turn * 23) % nodes.length];
      await previewPane(page).getByRole('button', { name: /^Node/ }).click();
      const dialog = page.getByRole('dialog', { name: /^Node/ });
      await dialog.getByRole('combobox').fill(/cmp\d+\./.exec(path)[0]);
      await dialog.getByRole('option').first().waitFor();
      return until(page, 'Enter', shown, address);
    },
  },
];

export async function lookAt(page, section, { view, known }) {
  await openSection(page, section);
  await expectText(await showPreview(page, { view })).toContain(known);
}

export async function firstEdit(page, shown) {
  await page.locator('[data-status=saved]').waitFor();
  await page.reload();
  await lookAt(page, 'Kubelet', shown);
  await waitForCheck(page);
  return changeSetting({ page, shown });
}
