import { expect, it } from 'vitest';
import { addRack } from '../../edit/racks/rack-changes';
import { changed } from '../../test-support/changed-model';
import { kubeadmCluster } from '../../test-support/clusters';
import { demo, folder, found, mending, replaced } from '../../test-support/planted';

/** Rack N has the control subnet 10.20.N.0/24, and the Nth list of nodes. */
const racked = (files, ...members) =>
  members.reduce(
    (model, nodes, index) =>
      changed(model, addRack, {
        name: `r${index + 1}`,
        nodes,
        segments: { control: { subnet: `10.20.${index + 1}.0/24` } },
      }),
    files,
  );

it('vip-across-segments', () => {
  const message =
    'The nodes that share the VIP 10.20.0.10 are on 10.20.0.0/24 and 10.20.1.0/24, and it can only be reached in one.';
  const salt = racked(demo, ['ctl03']);
  expect(found('vip-across-segments', salt)).toMatchObject([
    {
      severity: 'error',
      message: `${message} Put them on one subnet.`,
      on: 'ctl01 ctl02 ctl03',
      fix: undefined,
    },
  ]);
  expect(found('vip-off-network', salt)).toEqual([]);
  const kubeadm = racked(kubeadmCluster(), ['ctl03']);
  expect(found('vip-across-segments', kubeadm)).toEqual([]);
  const shared = replaced(kubeadm, `${folder}kubernetes/init.yml`, 'loopback', 'keepalived');
  expect(found('vip-across-segments', shared)).toMatchObject([
    {
      message: `${message} Choose another load balancer.`,
      fix: mending('Use an HAProxy on each node’s loopback'),
    },
  ]);
});

it('quorum-in-one-rack', () => {
  const site = (...members) => found('quorum-in-one-rack', racked(kubeadmCluster(), ...members));
  expect(site(['ctl01', 'ctl02'], ['ctl03'], ['cmp01'])).toMatchObject([
    {
      severity: 'warning',
      message: expect.stringMatching(/^Rack r1 holds 2 of etcd’s 3 members/),
      at: ['kubernetes/racks/r1.yml', 'rack_name: r1'],
      on: 'ctl01 ctl02',
    },
  ]);
  expect(site(['ctl01'], ['ctl02'], ['ctl03'])).toEqual([]);
  expect(site(['ctl01', 'ctl02', 'ctl03'], ['cmp01'], [])).toEqual([]);
});

it('unreachable-segment', () => {
  const site = racked(kubeadmCluster(), ['cmp01'], ['cmp02']);
  expect(found('unreachable-segment', site)).toEqual([]);
  const unlisted = replaced(site, `${folder}infra/init.yml`, '    - 10.20.2.0/24\n', '');
  expect(found('unreachable-segment', unlisted)).toMatchObject(
    ['10.20.0.0/24', '10.20.1.0/24'].map((own) => ({
      message: `The nodes on ${own} have no route to 10.20.2.0/24 on the control network.`,
      fix: mending('Add the routes between the racks'),
    })),
  );
  const wide = replaced(site, `${folder}kubernetes/racks/r2.yml`, '10.20.2.0/24', '10.20.0.0/22');
  expect(found('unreachable-segment', wide)).toMatchObject([
    { severity: 'error', message: expect.stringContaining('10.20.0.0/24 lies within 10.20.0.0/22') },
    { severity: 'error', message: expect.stringContaining('10.20.1.0/24 lies within 10.20.0.0/22') },
  ]);
  expect(found('unreachable-segment')).not.toEqual([]);
});
