import { describe, expect, it } from 'vitest';
import { isSilenced, withSilencer } from '../findings/silence';
import { changed, outcomeOf, pillarOf } from '../test-support/changed-model';
import { labModel } from '../test-support/lab-model';
import { demo, folder, pillar, plant, projectFor, replaced } from '../test-support/planted';
import { applyFix, applySafeFixes, fixAll, silenceFinding } from './apply-fix';
import { checkProject } from './check-project';
import { mergeDuplicates } from './fixes/merge-duplicates';

const check = (files) => checkProject(projectFor(files));

describe('merging duplicated keys', () => {
  it.each([
    [
      'joins mappings, with their comments',
      'a:\n  x: 1\nb: 2\na:\n    # why\n    y: 2 # so\n',
      'a:\n  x: 1\n  # why\n  y: 2 # so\nb: 2\n',
    ],
    ['goes on below', 'a:\n  m:\n    x: 1\n    z: 1\na:\n  m:\n    z: 2\n', 'a:\n  m:\n    x: 1\n    z: 2\n'],
    ['joins lists', 'a:\n- x\na:\n  - y', 'a:\n- x\n- y'],
    ['keeps the value in effect', 'a: 1\r\nb: 2\r\na: 3\r\na: 4\r\n', 'b: 2\r\na: 4\r\n'],
    ['drops an exact repeat', 'a:\n  x: 1\na:\n  x: 1\n', 'a:\n  x: 1\n'],
    ['declines to lose a mapping', 'a:\n  x: 1\na: 2\n', undefined],
    ['declines within braces', '{ a: 1, a: 2 }\n', undefined],
  ])('%s', (_, text, merged) => expect(mergeDuplicates(text, ['a'])).toBe(merged));
});

describe('the safe fixes', () => {
  it('give back the model as it was before the slips', () => {
    const slips = [
      ['kubernetes/compute.yml', 'proto: static', 'proto: Static'],
      ['kubernetes/compute.yml', 'enabled: true', "enabled: 'true'"],
      ['kubernetes/control.yml', 'type: eth', 'type: eth\n          type: eth'],
    ];
    const files = slips.reduce((model, [file, old, text]) => replaced(model, folder + file, old, text), demo);
    expect(changed(files, applySafeFixes, undefined)).toEqual(demo);
  });

  it('leave what needs a decision', () => {
    const files = plant(pillar({ '_param:kubernetes_admin_password': 'changeme' }));
    expect(outcomeOf(files, applySafeFixes, undefined)).toMatchObject({
      ok: false,
      message: 'No problem has a safe fix.',
    });
  });
});

it('the fix for a duplicate address gives each clashing node an address of its own, and writes its node file', () => {
  const clashes = {
    '_param:kubernetes_compute_node01_address': '10.20.0.11',
    '_param:kubernetes_compute_node02_address': '10.20.0.12',
  };
  const fixed = changed(
    plant(pillar(clashes, 'kubernetes/compute_nodes.yml')),
    (draft) => String(fixAll(draft, ({ rule }) => rule === 'duplicate-address')),
    undefined,
  );
  expect(['cmp01', 'cmp02'].map((name) => pillarOf(fixed, name)._param.single_address)).toEqual([
    '10.20.0.14',
    '10.20.0.15',
  ]);
  expect(check(fixed)).toEqual([]);
});

it('refuses the fix of a finding that has gone', () => {
  expect(outcomeOf(demo, applyFix, { id: 'gone' })).toMatchObject({
    ok: false,
    message: 'This problem is no longer in the model.',
  });
});

it('migrates the flat layout within the cluster layer', () => {
  const files = labModel();
  const migrated = changed(
    files,
    applyFix,
    check(files).find(({ rule }) => rule === 'flat-network-layout'),
  );
  expect(
    [...migrated.keys()].filter(
      (file) => migrated.get(file) !== files.get(file) && !file.startsWith('classes/cluster/'),
    ),
  ).toEqual([]);

  const [before, after] = [files, migrated].map((model) => pillarOf(model, 'ctl01').kubernetes);
  expect(after.pool.network).toMatchObject({
    engine: 'none',
    calico: {
      enabled: true,
      etcd: before.pool.network.etcd,
      calicoctl_image: before.pool.network.calicoctl.image,
      cni_image: before.pool.network.cni.image,
    },
  });
  expect(after.master.network).toMatchObject({
    engine: 'none',
    calico: { enabled: true, kube_controllers_image: expect.stringContaining('kube-controllers') },
  });
});

describe('silencing', () => {
  it('hides one rule on one line', () => {
    const files = plant(pillar({ 'nic:ens3:mtu': 90000, 'nic:ens4:mtu': 90000 }));
    const [first, second] = check(files);
    expect(check(changed(files, silenceFinding, first)).map(({ id }) => id)).toEqual([second.id]);
  });

  it.each([
    ['a: 1\r\n', 1, 'a: 1  # cluster-model: ignore cycle\r\n'],
    ['a: 1 # cluster-model: ignore host-bits\n', 1, 'a: 1 # cluster-model: ignore host-bits, cycle\n'],
    ['a:\n  b: "x\n    y"\n', 2, 'a:\n  # cluster-model: ignore cycle\n  b: "x\n    y"\n'],
    ['a: |\n  one\n  two\n', 3, undefined],
  ])('changes no value of %j', (text, line, silenced) =>
    expect(withSilencer(text, line, 'cycle')).toBe(silenced),
  );

  it('reads the line itself, and a comment that stands alone above it', () => {
    const text =
      'a: 1 # why; cluster-model: ignore cycle, host-bits\nb: 2\n# cluster-model: ignore cycle\nc: 3\n';
    expect([1, 2, 4].map((line) => isSilenced(text, line, 'cycle'))).toEqual([true, false, true]);
    expect(isSilenced(text, 1, 'host')).toBe(false);
  });
});
