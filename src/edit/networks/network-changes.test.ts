import { describe, expect, it } from 'vitest';
import { formatCidr } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import { etcdNetworkOf, setEtcdNetwork } from '../../targets/salt/nodes/etcd-network';
import { changed, changedLines, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { saltCluster } from '../../test-support/clusters';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { labModel } from '../../test-support/lab-model';
import { addNodes } from '../nodes/add-nodes';
import { realNodes } from '../nodes/allocate';
import { addNetwork } from './add-network';
import { moveNetwork } from './move-network';
import { removeNetwork } from './remove-network';

const lab = projectOf(labModel());
const shared = sharedPath('models');
const realNames = shared ? ['virtual-mcp11-k8s-calico', 'k8s-ha-contrail', 'designer-calico-bonded'] : [];
const models = [
  ['lab', lab],
  ['scaffold', projectOf(saltCluster())],
  ...realNames.map((name) => [name, projectOf(readFolder(`${shared}/${name}`))]),
];

const storage = { name: 'storage', subnet: '10.77.0.0/24' };
const subnets = (project) =>
  Object.fromEntries(networksOf(project).map(({ name, subnet }) => [name, formatCidr(subnet)]));
const addressesOn = (project, network, role?) =>
  realNodes(project, role).map((node) => addressesOf(project, node)[network]);

describe.each(models)('networks of %s', (_, project) => {
  it('keeps the size of a moved network, though no netmask may have stated it', () => {
    const wider = { name: 'deploy', subnet: '10.126.0.0/16' };
    expect(subnets(changed(project, moveNetwork, wider)).deploy).toBe(wider.subnet);
  });

  it('gives every node an address on a new network, a later node too, and takes them away again', () => {
    const after = changed(project, addNetwork, storage);
    const grown = changed(after, addNodes, { role: 'compute', nodes: [{}] });
    const addresses = realNodes(grown).map((node) =>
      pillarAt(grown, node.hostname, '_param:storage_address'),
    );
    expect(addresses.filter((address) => !address?.startsWith('10.77.0.'))).toEqual([]);
    expect(new Set(addresses).size).toBe(addresses.length);
    expect(faultsOf(grown)).toEqual([]);
    expect(
      changedLines(project, changed(after, removeNetwork, storage)).filter((line) => !line.endsWith(': ')),
    ).toEqual([]);
  });

  it('moves the control network, and nothing stays on the old one', () => {
    const old = subnets(project).control.replace(/0\/24$/, '');
    const after = changed(project, moveNetwork, { name: 'control', subnet: '10.88.0.0/22' });
    expect(subnets(after).control).toBe('10.88.0.0/22');
    expect(addressesOn(after, 'control', 'control')).toEqual(
      addressesOn(project, 'control', 'control').map((address) => address.replace(old, '10.88.0.')),
    );
    expect(
      [...after.model.files]
        .filter(([path, text]) => !/^classes\/s/.test(path) && text.includes(old))
        .map(([path]) => path),
    ).toEqual([]);
    expect(faultsOf(after)).toEqual([]);
  });

  it('binds etcd to a further network, with its members and its certificate', () => {
    const bound = changed(changed(project, addNetwork, storage), setEtcdNetwork, { network: 'storage' });
    const after = changed(bound, addNodes, { role: 'control', nodes: [{}] });
    const addresses = addressesOn(after, 'storage', 'control');
    const hosts = (members) => members.map((member) => member.host);
    const pool = pillarAt(after, 'cmp01', 'kubernetes:pool:network');
    expect(etcdNetworkOf(after)).toBe('storage');
    expect(hosts(pillarAt(after, 'ctl01', 'etcd:server:members'))).toEqual(addresses);
    expect(hosts(pillarAt(after, 'ctl01', 'kubernetes:master:etcd:members'))).toEqual(addresses);
    expect(hosts(pool.calico?.etcd?.members ?? pool.etcd.members)).toEqual(addresses);
    expect(pillarAt(after, 'ctl04', 'salt:minion:cert:etcd_server:alternative_names').split(',')).toContain(
      `IP:${addresses[3]}`,
    );
    expect(pillarAt(after, 'ctl01', 'kubernetes:pool:kubelet:address')).toBe(
      pillarAt(project, 'ctl01', 'kubernetes:pool:kubelet:address'),
    );
    expect(refused(after, removeNetwork, storage)).toMatchObject({
      message: expect.stringContaining('still uses'),
      place: { file: expect.any(String) },
    });
    expect(
      faultsOf(changed(changed(after, setEtcdNetwork, { network: 'control' }), removeNetwork, storage)),
    ).toEqual([]);
  });
});

describe('moving a network', () => {
  it('takes the gateway, the netmask and a repeat’s range along', () => {
    const after = changed(lab, moveNetwork, { name: 'deploy', subnet: '10.5.0.0/25' });
    expect(pillarAt(after, 'cmp03', 'linux:network:interface:ens3')).toMatchObject({
      address: '10.5.0.103',
      netmask: '255.255.255.128',
      gateway: '10.5.0.1',
    });
    expect(pillarAt(after, 'cmp03', '_param:salt_master_host')).toBe('10.5.0.5');
  });

  it('packs the addresses that do not fit', () => {
    const after = changed(lab, moveNetwork, { name: 'deploy', subnet: '10.5.0.0/28' });
    expect(addressesOn(after, 'deploy', 'compute')).toEqual(['10.5.0.3', '10.5.0.4', '10.5.0.6']);
  });

  it.each([
    ['172.20.0.0/16', /overlaps the deploy network/],
    ['10.5.0.1/24', /Type 10.5.0.0\/24/],
    ['10.5.0.0/30', /has 2 addresses, and 8 are needed/],
    ['10.5.0.0/28', /address of cmp01 is put together/],
  ])('refuses %s', (subnet, message) => {
    expect(refused(lab, moveNetwork, { name: 'control', subnet }).message).toMatch(message);
  });
});
