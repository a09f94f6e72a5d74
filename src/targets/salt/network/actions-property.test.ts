import { describe, expect, it } from 'vitest';
import { addGroup } from '../../../edit/nodes/groups';
import { changed } from '../../../test-support/changed-model';
import { saltCluster } from '../../../test-support/clusters';
import { sharedPath } from '../../../test-support/environment';
import { readFolder } from '../../../test-support/folders';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { seededRandom, seeds } from '../../../test-support/seeded-random';
import { toPlain } from '../../../test-support/to-plain';
import { enginesInUse } from '../../../views/engines-in-use';
import { addressingOf, hasAddress, interfacesOf, lowerDevices } from '../../linux/network/host-interface';
import { clusterForm } from '../cluster/cluster-form';
import { engineForm } from '../engine/engine-form';
import { setEngine } from '../engine/set-engine';
import { saltInterfacesForm, saltRoutesForm } from './network-forms';

const vhost = 'vhost0';
const made = (options) => () =>
  changed(saltCluster(options), addGroup, { name: 'gpu', nodes: ['cmp02.demo.local'] });
const shared = sharedPath('models');
const realNames = shared ? ['virtual-mcp11-k8s-calico', 'k8s-ha-contrail', 'designer-calico-bonded'] : [];
const models = [
  [
    'Flannel',
    () => new FormSession(made({ engine: 'flannel' })(), engineForm).set('flannel-interface', 'ens4').files,
  ],
  ['a bond', made({ layout: 'bond-vlan' })],
  ['OpenContrail', made({ engine: 'opencontrail4' })],
  ['the lab', labModel],
  ...realNames.map((name) => [name, () => readFolder(`${shared}/${name}`)]),
];

/** A node's first override splits its repeat, which changes the Salt master's declarations and no node. */
const pillars = ({ project }) =>
  Object.fromEntries(
    project.nodes.map(({ name }) => [name, { ...toPlain(project.resolve(name).parameters), reclass: null }]),
  );

/** What a node's network amounts to, whatever its devices are called and however they are stacked. */
function carried({ linux, keepalived, opencontrail }) {
  const devices = Object.entries(linux.network?.interface ?? {}).map(([name, each]) => ({ name, ...each }));
  const named = (name) => devices.find((each) => each.name === name);
  const vrouter = opencontrail?.compute?.interface;
  return {
    addresses: Object.fromEntries(
      devices
        .filter(({ address }) => address)
        .map(({ address, netmask, gateway, route, name_servers, mtu }) => [
          address,
          // An empty gateway is none.
          { netmask, gateway: gateway ?? undefined, route, name_servers, mtu },
        ]),
    ),
    vips: Object.values(keepalived?.cluster?.instance ?? {}).map((each) => named(each.interface)?.address),
    dangling: devices
      .flatMap((each) => [each.use_interfaces, each.slaves?.split(' '), each.master, vrouter?.dev].flat())
      .filter((name) => name && !named(name)),
  };
}

const keyOf = ({ project, scope }, name) =>
  interfacesOf(project, scope).find((each) => each.name === name).key;
const isFree = (all) => (each) =>
  each.name !== vhost && !all.some((other) => lowerDevices(other).includes(each.name));

/** Each gives an action and its opposite, or nothing where the scope has no device for it. */
const actions = {
  add: (session, all, { pick }) => {
    const parent = pick(
      all.filter(({ type, name }) => type !== 'slave' && type !== 'vlan' && name !== vhost),
    )?.name;
    return (
      parent && [
        () => session.run('add-vlan', { parent, tag: '77' }),
        () => session.run(`remove:${parent}.77`),
      ]
    );
  },
  rename: (session, all, { pick }) => {
    const { name, type } = pick(all.filter((each) => each.name !== vhost)) ?? {};
    const [there, back, id] =
      type === 'vlan' ? [name.replace(/\d+$/, '78'), name.split('.').at(-1), '78'] : ['x9', name, 'x9'];
    const rename = (from, to) => () => session.set(`${keyOf(session, from)}:name`, to);
    return name && [rename(name, id), rename(there, back)];
  },
  bond: (session, all, { pick }) => {
    const nic = pick(all.filter(isFree(all)).filter(({ type }) => type === 'eth'))?.name;
    return (
      nic && [
        () =>
          session.run('add-bond', {
            name: 'bond7',
            members: pick([
              [nic, 'x8'],
              ['x8', nic],
            ]),
          }),
        () => session.run('remove:bond7').run('remove:x8'),
      ]
    );
  },
  bridge: (session, all, { pick }) => {
    const port = pick(all.filter(isFree(all)))?.name;
    return port && [() => session.run('add-bridge', { members: [port] }), () => session.run('remove:br0')];
  },
  engine: (session, _, { pick }) => {
    if (session.project.cluster !== 'demo') return undefined;
    const [engine] = enginesInUse(session.project);
    const other = engine === 'opencontrail4' ? 'calico' : pick(['opencontrail3', 'opencontrail4']);
    // An engine's own settings go with it, as the review of the switch shows.
    const use = (name) => () => session.apply(setEngine, { engine: name });
    if (engine !== 'calico') use('calico')();
    return [use(other === 'calico' ? engine : other), use('calico')];
  },
};

describe.each(models)('on %s', (_, load) => {
  let files;
  function prepare(random) {
    const session = new FormSession((files ??= load()), saltInterfacesForm);
    const { nodes, groups } = session.project;
    const scopes = [
      ...['control', 'compute', 'master'].map(role),
      cluster,
      ...groups.map((group) => ({ kind: 'group', group })),
      ...['control', 'compute'].flatMap((kind) => {
        const found = nodes.findLast((each) => each.role === kind && each.source !== 'example');
        return found ? node(found.name) : [];
      }),
    ];
    random.several(1, 3, (index) => {
      const scope = random.pick(scopes);
      const { key } = random.pick(interfacesOf(session.project, scope).filter(hasAddress)) ?? {};
      const decorate = random.pick([
        () => session.at(scope, saltInterfacesForm).set(`${key}:mtu`, String(1400 + index)),
        () => session.at(scope, saltInterfacesForm).set(`${key}:name_servers`, [`192.0.2.${index + 1}`]),
        () =>
          session.at(scope, saltRoutesForm).run(`add-route:${key}`, { destination: `10.9.${index}.0/24` }),
      ]);
      if (key) decorate();
    });
    return session.at(random.pick([...scopes.slice(0, 2), ...scopes]), saltInterfacesForm);
  }

  const cases = Object.keys(actions).flatMap((name) => seeds(2).map((seed) => [name, seed]));
  it.for(cases)(
    '%s loses nothing, and its opposite restores the pillars (seed %i)',
    ([name, seed], { skip }) => {
      const random = seededRandom(seed * 100 + name.length);
      const session = prepare(random);
      const steps = actions[name](session, interfacesOf(session.project, session.scope), random);
      if (!steps) return skip('The model has nothing to do that with.');
      const before = pillars(session);
      steps[0]();
      const after = pillars(session);
      expect(after).not.toEqual(before);
      for (const host in before) expect(carried(after[host]), host).toEqual(carried(before[host]));
      steps[1]();
      expect(pillars(session)).toEqual(before);
    },
  );

  it.each(seeds(2))('a removed address is asked about (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const session = prepare(random);
    const all = interfacesOf(session.project, session.scope);
    for (const { key, name, settings } of all.filter(isFree(all)).filter(addressingOf)) {
      const asked = session.run(`remove:${key}`).notes.join(' ');
      const { gateway, mtu, name_servers = [], route = {} } = toPlain(settings);
      for (const fact of [name, 'address', gateway ?? [], mtu ?? [], name_servers, Object.keys(route)].flat())
        expect(asked).toContain(String(fact));
    }
  });

  it.each(seeds(1))('a network that is moved and moved back restores the pillars (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const session = prepare(random).at(cluster, clusterForm);
    const [before, subnet] = [pillars(session), session.field('control:subnet').value];
    session.set('control:subnet', `10.${40 + random.below(9)}.0.0/${random.pick([22, 23, 24])}`);
    expect(session.notes).toEqual([]);
    expect(JSON.stringify(pillars(session))).not.toContain(`"${subnet.replace(/0\/24$/, '')}`);
    expect(pillars(session.set('control:subnet', subnet))).toEqual(before);
  });
});
