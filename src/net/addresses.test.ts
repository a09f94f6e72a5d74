import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatAddress, netmaskOf, parseAddress, prefixOf } from './address';
import { addressesIn, freeAddresses, parseRanges } from './ranges';
import { formatCidr, hostRange, overlaps, parseCidr, sizeOf, subnetOf } from './subnet';

describe('addresses', () => {
  it('reads back every address that it writes', () => {
    fc.assert(
      fc.property(fc.nat(2 ** 32 - 1), (address) => parseAddress(formatAddress(address)) === address),
      { seed: 1 },
    );
  });

  it.each(['', '10.1', '010.0.0.1', '0x0a.0.0.1', '10.0.0.256', '10.0.0.1 ', '10.0.0.1/24', '::1'])(
    'refuses %j',
    (text) => expect(parseAddress(text)).toBeUndefined(),
  );

  it('converts netmasks both ways, and refuses one with a hole', () => {
    expect(netmaskOf(22)).toBe('255.255.252.0');
    expect(prefixOf('255.255.252.0')).toBe(22);
    expect(prefixOf('255.0.255.0')).toBeUndefined();
  });
});

describe('subnets', () => {
  it('keeps host bits apart from the network', () => {
    const cidr = parseCidr('172.31.255.1/24');
    expect(formatCidr(cidr)).toBe('172.31.255.0/24');
    expect(formatAddress(cidr.address)).toBe('172.31.255.1');
    expect(parseCidr('10.0.0.0/33')).toBeUndefined();
  });

  it('counts hosts', () => {
    const hosts = (text) => sizeOf(hostRange(parseCidr(text)));
    expect(['10.0.0.0/24', '10.0.0.0/31', '0.0.0.0/0'].map(hosts)).toEqual([254, 2, 2 ** 32 - 2]);
  });

  it('finds overlaps', () => {
    const deploy = subnetOf('192.168.10.90', '255.255.255.0');
    expect(overlaps(deploy, parseCidr('192.168.0.0/16'))).toBe(true);
    expect(overlaps(deploy, parseCidr('192.168.11.0/24'))).toBe(false);
  });
});

describe('ranges', () => {
  it('lists both ends of each part', () => {
    expect([...addressesIn(parseRanges('10.0.0.255-10.0.1.0, 10.0.2.7'))].map(formatAddress)).toEqual([
      '10.0.0.255',
      '10.0.1.0',
      '10.0.2.7',
    ]);
    expect(parseRanges('10.0.0.9-10.0.0.1')).toBeUndefined();
  });

  it('hands out free addresses from the start, then wraps round', () => {
    expect([...freeAddresses({ first: 1, last: 6 }, new Set([2, 5]), 4)]).toEqual([4, 6, 1, 3]);
  });
});
