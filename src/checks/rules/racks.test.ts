import { expect, it } from 'vitest';
import { addRack } from '../../edit/racks/rack-changes';
import { changed } from '../../test-support/changed-model';
import { kubeadmCluster } from '../../test-support/clusters';
import { folder, found, mending, replaced } from '../../test-support/planted';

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
