import { addressRange, rangePerFamily } from '../../../grammar/hosts';
import { pythonStr } from '../../../yaml/python';
import type { Value } from '../../../yaml/value';
import {
  type Agreement,
  componentAgreements,
  fieldName,
  refusalsOf,
  stated,
} from '../../programs/agreements';
import type { UpstreamRefusal } from '../../programs/refusal';
import { proxyFacts } from './proxy-facts';

/** kube-proxy looks only at the settings of the mode that it runs in. */
function inMode(mode: string, ...agreements: Agreement[]): Agreement[] {
  return agreements.map(([fields, problem]) => [
    [...fields, 'mode'],
    (it) => it.text('mode') === mode && problem(it),
  ]);
}

function notNegative(field: string): Agreement {
  return [[field], (it) => it.seconds(field) < 0 && `${fieldName(field)} must not be negative.`];
}

function syncing(mode: string): Agreement[] {
  const [least, usual] = [`${mode}.minSyncPeriod`, `${mode}.syncPeriod`];
  return inMode(mode, notNegative(least), [
    [least, usual],
    (it) =>
      it.seconds(least) > it.seconds(usual) && `${stated(it, usual)} must be at least ${stated(it, least)}.`,
  ]);
}

function detectsBy(mode: string, field: string): Agreement {
  return [
    ['detectLocalMode', field],
    (it) =>
      it.text('detectLocalMode') === mode &&
      !it.has(field) &&
      `The detectLocalMode ${mode} needs ${fieldName(field)}.`,
  ];
}

const agreements: readonly Agreement[] = [
  ...componentAgreements,
  ...['iptables', 'nftables', 'ipvs'].flatMap(syncing),
  ...inMode('nftables', [
    ['nftables.masqueradeBit'],
    (it) =>
      (it.number('nftables.masqueradeBit') < 0 || it.number('nftables.masqueradeBit') > 31) &&
      'nftables:masqueradeBit must be from 0 to 31.',
  ]),
  ...inMode('ipvs', ...['ipvs.tcpTimeout', 'ipvs.tcpFinTimeout', 'ipvs.udpTimeout'].map(notNegative), [
    ['ipvs.excludeCIDRs'],
    (it) =>
      !it
        .items('ipvs.excludeCIDRs')
        .map((item) => pythonStr(item))
        .every(addressRange.fits) && `Each of ipvs:excludeCIDRs must be ${addressRange.wanted}.`,
  ]),
  detectsBy('BridgeInterface', 'detectLocal.bridgeInterface'),
  detectsBy('InterfaceNamePrefix', 'detectLocal.interfaceNamePrefix'),
  [
    ['clusterCIDR', 'detectLocalMode'],
    (it) =>
      it.has('clusterCIDR') &&
      ['', 'ClusterCIDR'].includes(it.text('detectLocalMode')) &&
      !rangePerFamily.fits(it.text('clusterCIDR')) &&
      `clusterCIDR must be ${rangePerFamily.wanted}.`,
  ],
  [
    ['nodePortAddresses'],
    (it) =>
      it.items('nodePortAddresses').includes('primary') &&
      it.items('nodePortAddresses').length > 1 &&
      'nodePortAddresses cannot hold anything beside primary.',
  ],
];

/** What kube-proxy 1.`minor` would refuse or ignore in a KubeProxyConfiguration. */
export function proxyRefusals(value: Value | undefined, minor: number): UpstreamRefusal[] {
  return refusalsOf(proxyFacts, agreements, value, minor);
}
