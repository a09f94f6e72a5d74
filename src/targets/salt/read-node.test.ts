import { describe, expect, it } from 'vitest';
import { formatAddress } from '../../net/address';
import { formatCidr } from '../../net/subnet';
import { patchMap } from '../../reclass/patched-map';
import { fromPlain } from '../../yaml/plain';
import { readSaltNode } from './read-node';

const specOf = (pillar) => readSaltNode(fromPlain(pillar));
const withInterfaces = (entries, rest = {}) => ({
  linux: { network: { enabled: true, interface: entries } },
  ...rest,
});
const nic = { type: 'eth', address: '10.0.0.2', netmask: '255.255.255.0', gateway: '10.0.0.1' };

describe('an interface', () => {
  // The formula prints the value into a state, whose YAML Salt reads again and tests for truth.
  it.each([
    [true, true],
    [1, true],
    ['yes', true],
    [null, true],
    [false, false],
    [0, false],
    ['0', false],
    ['false', false],
    ['off', false],
  ])('with enabled: %j is up: %s', (enabled, isUp) => {
    const { interfaces, addresses, gateways } = specOf(withInterfaces({ ens3: { ...nic, enabled } }));
    expect([interfaces[0].isEnabled, addresses.length, gateways.length]).toEqual([isUp, +isUp, +isUp]);
  });

  it.each([
    ['bond0.10', 'bond0'],
    ['bond0.10.20', 'bond0'],
    ['vlan10', undefined],
  ])('that is the VLAN %s has the raw device %s, as Salt writes it', (name, parent) => {
    const [vlan] = specOf(withInterfaces({ [name]: { type: 'vlan' } })).interfaces;
    expect(vlan.lower.find(({ tie }) => tie === 'parent')?.value).toBe(parent);
  });

  it('goes by its name, and takes a prefix length for a netmask', () => {
    const [read] = specOf(withInterfaces({ first: { ...nic, name: 'eno1', netmask: 16 } })).interfaces;
    expect(read).toMatchObject({ key: 'first', name: 'eno1', proto: 'static', addressText: '10.0.0.2/16' });
    expect(read.namePath.join(':')).toBe('linux:network:interface:first:name');
    expect(formatCidr(read.subnet.value)).toBe('10.0.0.0/16');
  });

  it.each(['eno1 eno2', ['eno1', 'eno2']])('that is a bond has the members %j', (slaves) => {
    const [bond] = specOf(withInterfaces({ bond0: { type: 'bond', slaves } })).interfaces;
    expect(bond.lower.map(({ value }) => value)).toEqual(['eno1', 'eno2']);
  });
});

it('names the network of an address, and knows one that only a parameter gives', () => {
  const shared = { storage_network_netmask: '255.255.0.0', mail_address: '10.7.0.1', a: 1, b: 2, c: 3 };
  const own = { single_address: '10.0.0.2', storage_address: '10.5.0.2' };
  const params = patchMap(fromPlain(shared), fromPlain(own));
  const { addresses } = readSaltNode(new Map(fromPlain(withInterfaces({ ens3: nic }))).set('_param', params));
  expect(
    addresses.map((own) => [formatAddress(own.value), own.network, own.device, own.subnet.prefix]),
  ).toEqual([
    ['10.0.0.2', 'control', 'ens3', 24],
    ['10.5.0.2', 'storage', undefined, 16],
  ]);
});

it.each([
  [{}, 1],
  [{ enabled: 0 }, 0],
  [{ enabled: false }, 0],
])('takes a keepalived instance with %j to give %i virtual addresses', (switched, count) => {
  const instance = { VIP: { address: '10.0.0.10/24', interface: 'ens3', ...switched } };
  expect(specOf({ keepalived: { cluster: { enabled: true, instance } } }).virtualAddresses).toHaveLength(
    count,
  );
});

it.each([
  [{ enabled: true }, ['172.17.0.0/16', true]],
  [{ enabled: true, options: { bip: '10.9.0.1/24' } }, ['10.9.0.0/24', false]],
  [{ enabled: false, options: { bip: '10.9.0.1/24' } }, []],
])('gives Docker with %j the bridge %j', (host, bridge) => {
  const { ranges } = specOf({ docker: { host } });
  expect(ranges.flatMap(({ value, isDefault }) => [formatCidr(value), isDefault])).toEqual(bridge);
});

it.each([
  [{ kubernetes: { master: { enabled: true }, pool: { enabled: true } } }, 'control'],
  [{ kubernetes: { master: { enabled: 0 }, pool: { enabled: true } } }, 'compute'],
  [{ reclass: { storage: {} } }, 'master'],
  [null, 'other'],
])('reads the role of %j as %s', (pillar, role) => {
  expect(specOf(pillar).role).toBe(role);
});

it('reads a part of a pillar once, and only when it is asked for', () => {
  const pillar = fromPlain(withInterfaces({ ens3: nic }));
  const asked = [];
  pillar.get = (key) => (asked.push(key), Map.prototype.get.call(pillar, key));
  const { interfaces } = readSaltNode(pillar);
  expect(readSaltNode(pillar).interfaces).toBe(interfaces);
  expect(asked).toEqual(['linux']);
});
