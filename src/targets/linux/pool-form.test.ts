import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { checkProject } from '../../checks/check-project';
import { addGroup } from '../../edit/nodes/groups';
import { setNodeTraits } from '../../edit/traits/node-traits';
import { kubeadmCluster, saltCluster } from '../../test-support/clusters';
import { FormSession, node } from '../../test-support/form-session';
import { exampleOf, found, pillar, plant } from '../../test-support/planted';
import { kubeadm } from '../kubeadm/target';
import { salt } from '../salt/target';

const models = { kubeadm: kubeadmCluster({ layout: 'bond-vlan' }), salt: saltCluster() };
const targets = { kubeadm, salt };
const mac = '52:54:00:12:34:56';

const pool = (target) =>
  new FormSession(models[target], targets[target].forms.pool, { kind: 'group', group: 'gpu' }).apply(
    addGroup,
    {
      name: 'gpu',
      nodes: ['cmp02'],
    },
  );
const type = (form, label, value) => form.set(form.fields.find((field) => field.label === label).id, value);
const rendered = ({ project }, hostname, path) =>
  project
    .render(project.resolve(project.findNode(hostname).name).parameters)
    .find((preview) => preview.path.startsWith(path)).text;
const ownTraits = ({ project }, hostname) => project.target.traits.read(project, project.findNode(hostname));

describe('a pool’s form', () => {
  it.each(['kubeadm', 'salt'])('starts with labels and NIC names, and has no id twice: %s', (target) => {
    const { view, fields } = pool(target);
    expect(view.sections.slice(0, 2).map(({ title }) => title)).toEqual(['Labels and taints', 'NIC names']);
    expect(new Set(fields.map(({ id }) => id)).size).toBe(fields.length);
  });

  it('sets a kubeadm group apart, and no other node', () => {
    const form = pool('kubeadm');
    const other = rendered(form, 'cmp01', '/etc/netplan/');
    type(form, 'Labels', ['example.org/gpu=a100']);
    type(form, 'Taints', ['example.org/gpu=true:NoSchedule']);
    type(form, 'NIC eno1', 'enp65s0f0');
    type(form, 'Max pods', '30');
    type(form, 'OCI runtime', '/usr/bin/nvidia-container-runtime');
    type(form, 'Packages', ['nvidia-container-toolkit']);
    expect(form.files.size).toBe(models.kubeadm.size + 1);
    const { network } = parse(rendered(form, 'cmp02', '/etc/netplan/'));
    expect(network.bonds.bond0.interfaces).toEqual(['enp65s0f0', 'eno2']);
    expect(rendered(form, 'cmp02', '/etc/kubernetes/kubeadm.yaml')).toMatch(/NoSchedule[^]*gpu=a100/);
    expect(rendered(form, 'cmp02', '/etc/containerd/config.toml')).toContain('BinaryName = "/usr/bin/nvidia');
    expect(rendered(form, 'cmp01', '/etc/netplan/')).toBe(other);
    expect(checkProject(form.project)).toEqual([]);
  });

  it('sets a Salt group apart', () => {
    const form = pool('salt');
    type(form, 'Taints', ['gpu=true:NoSchedule']);
    type(form, 'NIC ens4', 'enp65s0f0');
    expect(rendered(form, 'cmp02', '/etc/default/kubelet')).toContain('with-taints=gpu=true:NoSchedule');
    expect(rendered(form, 'cmp02', '/etc/network/interfaces')).toContain('iface enp65s0f0');
    expect(rendered(form, 'cmp01', '/etc/network/interfaces')).toContain('iface ens4');
    expect(checkProject(form.project)).toEqual([]);
  });
});

describe.each(['kubeadm', 'salt'])('a node’s own traits, for %s,', (target) => {
  const traits = { mac, labels: ['disk=ssd', 'rank=010'], taints: ['spare=yes:NoExecute'] };

  it('read back without the group’s, and go without a trace', () => {
    const form = type(pool(target), 'Labels', ['gpu=a100']);
    const before = form.files;
    const set = (wanted) => form.apply(setNodeTraits, { nodes: [{ node: 'cmp02', ...wanted }] });
    const { files } = set(traits);
    expect(ownTraits(form, 'cmp02')).toEqual(traits);
    expect(
      rendered(form, 'cmp02', target === 'salt' ? '/etc/default/kubelet' : '/etc/kubernetes/kubeadm'),
    ).toContain('gpu=a100,disk=ssd,rank=010');
    expect(checkProject(form.project).map(({ rule }) => rule)).toEqual(
      target === 'salt' ? ['ignored-key'] : [],
    );
    expect(set({ ...traits, labels: traits.labels.toReversed() }).files).toEqual(files);
    expect(() => set({ labels: ['a=1', 'a=2'] })).toThrow('cmp02: “a=2”: There is such a label already.');
    expect(set({ mac: '', labels: [], taints: [] }).files).toEqual(before);
  });
});

it('finds one node’s NIC by its MAC address', () => {
  const form = new FormSession(models.kubeadm, kubeadm.forms.interfaces);
  expect(form.field('eno1:mac')).toBeUndefined();
  form.at(node('cmp01')).set('eno1:mac', mac);
  expect(
    parse(rendered(form, 'cmp01', '/etc/netplan/'), { version: '1.1' }).network.ethernets.eno1,
  ).toMatchObject({
    match: { macaddress: mac },
    'set-name': 'eno1',
  });
  expect(ownTraits(form, 'cmp01').mac).toBe(mac);
});

it('duplicate-mac', () => {
  expect(found('duplicate-mac', plant(exampleOf('duplicate-mac'), kubeadmCluster()))).toMatchObject([
    { severity: 'error', on: 'ctl01 ctl02 ctl03' },
  ]);
});

it('says that Salt drops a route’s table', () => {
  const route = { address: '10.9.0.0', netmask: '255.255.0.0', gateway: '10.20.0.1', table: 7 };
  expect(found('ignored-key', pillar({ 'nic:ens4:route:far': JSON.stringify(route) }))).toHaveLength(1);
});
