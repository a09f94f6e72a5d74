import { describe, expect, test } from 'vitest';
import { readInterfaces } from '../../targets/linux/read-interfaces';
import { projectOf } from '../../test-support/changed-model';
import { saltCluster } from '../../test-support/clusters';
import { fromPlain } from '../../yaml/plain';
import { addressMap } from './address-map';
import { stackOf } from './interface-stack';
import { networkLanes } from './network-lanes';

function clusterOf(options, replace = (text) => text) {
  return projectOf(new Map([...saltCluster(options)].map(([path, text]) => [path, replace(text)])));
}

describe('the lanes', () => {
  test('fold a large group into its ranges, and keep each node of a small one', () => {
    const { lanes, groups, vip } = networkLanes(clusterOf({ compute: 12, layout: 'bond-vlan' }));
    expect(lanes.map(({ name, cidr }) => `${name} ${cidr}`)).toEqual([
      'control 10.20.0.0/24',
      'deploy 10.10.0.0/24',
    ]);
    expect(vip).toEqual({ address: '10.20.0.10', port: '443', lane: 'control' });
    expect(groups.map(({ label, count, nodes }) => [label, count, nodes.length])).toEqual([
      ['Salt master', 1, 1],
      ['Control', 3, 3],
      ['Compute', 12, 0],
    ]);
    expect(groups[2].taps[0]).toEqual({
      lane: 'control',
      first: '10.20.0.21',
      last: '10.20.0.32',
      device: 'bond0.20',
      isOff: false,
    });
  });

  test('mark a node and a VIP that are off their network', () => {
    const { groups, vip } = networkLanes(
      clusterOf({}, (text) => text.replace(/10\.20\.0\.(22|10)\b/g, '10.99.0.$1')),
    );
    expect(groups[2].nodes.map(({ taps }) => taps[0].isOff)).toEqual([false, true]);
    expect(vip.lane).toBeUndefined();
  });

  test('are none for a model without nodes', () => {
    const empty = projectOf(new Map());
    expect(networkLanes(empty)).toEqual({ lanes: [], groups: [] });
    expect(addressMap(empty)).toEqual([]);
  });
});

describe('the address map', () => {
  test('counts hosts, the gateway and the VIP, and a block of the pod range for each kubelet', () => {
    const ranges = addressMap(clusterOf({ engine: 'flannel' }));
    expect(ranges.map(({ name, used, capacity, overlaps }) => [name, used, capacity, overlaps])).toEqual([
      ['control', 8, 254, []],
      ['deploy', 7, 254, []],
      ['pods', 5, 256, []],
      ['services', 2, 65534, []],
      ['docker', 1, expect.any(Number), []],
    ]);
  });

  test('finds a pod range that covers a host network', () => {
    const ranges = addressMap(clusterOf({}, (text) => text.replace('10.128.0.0', '10.10.0.0')));
    expect(ranges.map(({ overlaps }) => overlaps.map((index) => ranges[index].name))).toEqual([
      [],
      ['pods'],
      ['deploy'],
      [],
      [],
    ]);
  });
});

test('the stack goes by names, takes a VLAN’s parent from its name, and shows what is not defined', () => {
  const links = {
    first: { name: 'eno1', type: 'slave', master: 'bond0' },
    bond0: { type: 'bond', slaves: 'eno2', mode: '802.3ad', proto: 'manual' },
    'bond0.10': { type: 'vlan', use_interfaces: ['eno1'], proto: 'manual' },
    br0: { type: 'bridge', use_interfaces: ['bond0.10'], address: '10.0.0.2', netmask: '255.255.255.0' },
  };
  const parts = stackOf(readInterfaces(fromPlain({ linux: { network: { interface: links } } })));
  expect(
    parts.map(({ key, name, detail, restsOn, address }) => [key, name, detail, restsOn, address]),
  ).toEqual([
    ['first', 'eno1', 'NIC', [], undefined],
    ['bond0', 'bond0', '802.3ad', ['eno2', 'eno1'], undefined],
    ['bond0.10', 'bond0.10', 'VLAN 10', ['bond0'], undefined],
    ['br0', 'br0', 'bridge', ['bond0.10'], '10.0.0.2/24'],
    [undefined, 'eno2', 'not in the model', [], undefined],
  ]);
});
