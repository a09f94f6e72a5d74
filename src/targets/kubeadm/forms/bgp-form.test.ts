import { describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { checkProject } from '../../../checks/check-project';
import { addRack } from '../../../edit/racks/rack-changes';
import { changed } from '../../../test-support/changed-model';
import { kubeadmCluster } from '../../../test-support/clusters';
import { FormSession } from '../../../test-support/form-session';
import { exampleOf, found, pillar, plant } from '../../../test-support/planted';
import { deploymentOf } from '../../deployment';
import { switchEngine } from '../../switch-engine';
import { nodePaths } from '../render/paths';
import { bgpForm } from './bgp-form';

const settings = 'kubernetes/init.yml';
const r1 = { kind: 'rack', rack: 'r1' };
const turnedOn = (files) => new FormSession(files, bgpForm).set('bgp:enabled', true);
/** cmp01 is in a rack, and the other nodes in none. */
const racked = (options) =>
  changed(kubeadmCluster(options), addRack, {
    name: 'r1',
    nodes: ['cmp01'],
    segments: { control: { subnet: '10.20.1.0/24' } },
  });
const specsOf = ({ project }, kind) =>
  parseAllDocuments(deploymentOf(project).get('manifests/bgp.yaml'))
    .map((each) => each.toJS())
    .flatMap((object) => (object.kind === kind ? object.spec : []));
const zone = 'topology.kubernetes.io/zone';
const calico = turnedOn(racked()).files;

it('peers Calico with each rack’s own switches, by default its gateway', () => {
  const session = new FormSession(calico, bgpForm, r1)
    .set('bgp:as', '64601')
    .set('bgp:peers', ['10.20.1.2', '10.20.1.3']);
  const ofRack = { nodeSelector: `${zone} == "r1"`, asNumber: 64513, localASNumber: 64601 };
  expect(checkProject(session.project)).toEqual([]);
  expect(specsOf(session, 'BGPConfiguration')).toEqual([{ nodeToNodeMeshEnabled: false, asNumber: 64512 }]);
  expect(specsOf(session, 'BGPPeer')).toEqual([
    { nodeSelector: `!has(${zone})`, peerIP: '10.20.0.1', asNumber: 64513 },
    { ...ofRack, peerIP: '10.20.1.2' },
    { ...ofRack, peerIP: '10.20.1.3' },
  ]);
  const netplan = parse(deploymentOf(session.project).get(`nodes/cmp01.demo.local${nodePaths.netplan}`));
  expect(netplan.network.ethernets.ens4.routes).toContainEqual({ to: '10.128.0.0/16', via: '10.20.1.1' });
});

it('peers Cilium in both families, with no encapsulation', () => {
  const session = turnedOn(kubeadmCluster({ engine: 'cilium', ipFamilies: 'dual' }));
  expect(session.notes).toEqual(['Cilium’s encapsulation is now none.']);
  expect(checkProject(session.project)).toEqual([]);
  expect(parse(deploymentOf(session.project).get('charts/cilium/values.yaml'))).toMatchObject({
    routingMode: 'native',
    bgpControlPlane: { enabled: true },
  });
  const [{ nodeSelector, bgpInstances }] = specsOf(session, 'CiliumBGPClusterConfig');
  expect(nodeSelector).toBeUndefined();
  expect(
    bgpInstances[0].peers.map(({ peerAddress, peerConfigRef }) => [peerAddress, peerConfigRef.name]),
  ).toEqual([
    ['10.20.0.1', 'switch-ipv4'],
    ['fd00:20::1', 'switch-ipv6'],
  ]);
  expect(found('bad-bgp-peering', session.set('bgp:peers', ['10.20.0.2']).files)).toMatchObject([
    { message: expect.stringContaining('no IPv6 BGP peer') },
  ]);
});

it('outlasts a switch of engines, and gives the tunnel back when it is turned off', () => {
  const cilium = changed(calico, switchEngine, { engine: 'cilium' });
  for (const files of [calico, cilium]) {
    const session = new FormSession(files, bgpForm);
    expect(checkProject(session.project)).toEqual([]);
    expect(checkProject(session.set('bgp:enabled', false).project)).toEqual([]);
    expect(session.notes.join()).toMatch(/encapsulation is now vxlan/);
  }
});

it('is not offered for Flannel', () => {
  const flannel = kubeadmCluster({ engine: 'flannel' });
  expect(new FormSession(flannel, bgpForm).fields).toEqual([]);
  expect(found('bgp-engine', plant(exampleOf('bgp-engine'), flannel))).toMatchObject([
    { message: expect.stringContaining('Flannel has no BGP') },
  ]);
});

describe('a finding', () => {
  const saidOfExample = (id) =>
    found(id, plant(exampleOf(id), kubeadmCluster()))
      .map(({ message }) => message)
      .join('\n');
  it('bgp-engine', () => expect(saidOfExample('bgp-engine')).toMatch(/^Calico encapsulates.*$/));
  it('bad-bgp-peering', () =>
    expect(saidOfExample('bad-bgp-peering')).toMatch(/^The BGP peer 10\.99\.0\.1 is not on.*$/));
  it('bgp-of-some-nodes', () =>
    expect(saidOfExample('bgp-of-some-nodes')).toMatch(/^kubeadm:bgp:enabled differs.*$/));

  const rack = 'kubernetes/racks/r1.yml';
  it.each([
    [
      'bad-bgp-peering',
      { 'kubeadm:bgp:peers': '[10.20.0.2]' },
      settings,
      /10\.20\.0\.2 is not on 10\.20\.1\.0\/24, so rack r1/,
    ],
    ['bad-bgp-peering', { 'kubeadm:bgp:peers': '[10.20.1.21]' }, rack, /is cmp01, and no switch/],
    ['bad-bgp-peering', { 'kubeadm:bgp:peerAs': 4200000001 }, rack, /at most 2147483647/],
    ['bad-bgp-peering', { 'kubeadm:bgp:as': 23456 }, rack, /reserved/],
    ['bad-bgp-peering', { 'kubeadm:bgp:as': 64513, 'kubeadm:bgp:peerAs': 65001 }, rack, /as a loop/],
    ['bgp-of-some-nodes', { 'kubeadm:bgp:as': 65001 }, 'nodes/ctl02.demo.local.yml', /ctl02 and ctl01/],
    ['engine-needs-one-subnet', { 'kubeadm:bgp:enabled': false }, settings, /cmp01/],
  ])('%s: %j', (id, keys, file, message) => {
    expect(found(id, plant(pillar(keys, file), calico))).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  });

  it('names a Calico that is too old for an AS by rack', () => {
    const old = plant(
      pillar({ 'kubeadm:charts:calico:version': 'v3.30.2' }, 'kubernetes/calico.yml'),
      calico,
    );
    expect(found('bgp-engine', old)).toEqual([]);
    expect(found('bgp-engine', plant(pillar({ 'kubeadm:bgp:as': 64601 }, rack), old))).toHaveLength(1);
  });
});
