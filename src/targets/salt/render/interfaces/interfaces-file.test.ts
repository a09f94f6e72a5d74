import { expect, test } from 'vitest';
import { fromPlain } from '../../../../yaml/plain';
import { previewAt } from '../test-support/pillars';

function render(links, network = {}, path = '/etc/network/interfaces') {
  const entries = Object.entries(links).map(([name, link]) => [
    name,
    { enabled: true, type: 'eth', ...link },
  ]);
  const linux = {
    system: { domain: 'local' },
    network: {
      enabled: true,
      fqdn: 'a.local',
      resolv: { dns: [] },
      interface: Object.fromEntries(entries),
      ...network,
    },
  };
  return previewAt(fromPlain({ linux }), path);
}

const bond = { type: 'bond', slaves: 'a b', mode: '802.3ad' };

test.each([
  [{ ...bond, mode: '4' }, 'mode is 4'],
  [{ ...bond, mode: 'balance-rr' }, 'arp_ip_target is not set'],
  [{ hwaddr: '52:54:00:12:34:56' }, 'hwaddr reaches Salt as 41135085296'],
  [{ type: 'bridge', use_interfaces: ['key'] }, 'is key, which is not the name'],
  [{ type: 'ethernet' }, 'type is ethernet'],
])('Salt fails on %j alone, and writes the other interfaces', (link, cause) => {
  const { text, errors } = render({ key: { name: 'eth0' }, broken: link });
  expect(text).toBe('auto eth0\niface eth0 inet dhcp\n');
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
});

test.each([
  [{ a: { name: 'b' }, b: {} }, {}, 'has the name b'],
  [{ a: { address: '10.0.0.1' } }, {}, 'a:netmask is not set'],
  [{ a: { require_interfaces: ['b'] }, b: { require_interfaces: ['a'] } }, {}, 'recursive requisite'],
  [{ a: { gateway: '10.0.0.1' }, b: { gateway: '10.0.1.1' } }, { resolv: undefined }, 'second gateway'],
])('nothing is written for %j', (links, network, cause) => {
  const { text, errors } = render(links, network);
  expect(text).toBeUndefined();
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
});

test('resolv.conf fails with the interfaces, since one run of states writes both', () => {
  expect(render({ a: { type: undefined } }, {}, '/etc/resolv.conf').errors[0].path.at(-1)).toBe('type');
});

test('values that Salt silently drops are dropped', () => {
  const { text, errors } = render({
    bond0: { ...bond, address: '10.0.0.300', netmask: 24, miimon: 50, gro: false, tso: 'off' },
  });
  expect(errors).toEqual([]);
  expect(text).not.toMatch(/address|miimon|gro/);
  expect(text).toMatch(/netmask 24\n\s+offload-tso off/);
});

test('says what it cannot show', () => {
  const { text, incomplete } = render({
    'br-int': { type: 'ovs_bridge' },
    eth0: { pre_up_cmds: ['ip link set eth0 up'] },
  });
  expect(text).toBe('auto eth0\niface eth0 inet dhcp\n    # pre-up ip link set eth0 up\n');
  expect(incomplete).toEqual([
    expect.stringMatching(/Open vSwitch.*br-int/),
    expect.stringContaining('commands'),
  ]);
});

test('a route is deleted again when its interface goes down', () => {
  const route = { office: { address: '10.9.0.0', netmask: 16, gateway: '10.0.0.1', metric: 5 } };
  const { text } = render({ 'eth0.7': { type: 'vlan', route } }, {}, '/etc/network/if-down.d/route-eth0_7');
  expect(text).toContain('\nip route del 10.9.0.0/16 via 10.0.0.1 dev eth0.7\n');
});
