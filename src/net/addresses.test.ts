import fc from 'fast-check';
import { BlockList, isIP } from 'node:net';
import { describe, expect, it } from 'vitest';
import { bothFamilies, dottedNetmask, familyOf, formatAddress, parseAddress, prefixOf } from './address';
import { addressesIn, freeAddresses, parseRanges } from './ranges';
import { isForHosts } from './special-ranges';
import {
  contains,
  formatCidr,
  hostRange,
  overlaps,
  parseCidr,
  sizeOf,
  subnetAround,
  subnetOf,
} from './subnet';

const ipv4 = fc.ipV4();
const ipv6 = fc.ipV6().filter((text) => !text.includes('.'));
const read = (text) => parseAddress(text, bothFamilies);
const readCidr = (text) => parseCidr(text, bothFamilies);

describe('addresses', () => {
  it('reads back every address that it writes', () => {
    fc.assert(
      fc.property(fc.oneof(ipv4, ipv6), (text) => {
        expect(familyOf(read(text))).toBe(isIP(text));
        expect(read(formatAddress(read(text)))).toBe(read(text));
      }),
      { seed: 1 },
    );
  });

  it.each(['', '10.1', '010.0.0.1', '0x0a.0.0.1', '10.0.0.256', '10.0.0.1 ', '10.0.0.1/24', '::1'])(
    'refuses %j',
    (text) => expect(parseAddress(text, [4])).toBeUndefined(),
  );

  it('writes IPv6 in its shortest form', () => {
    expect(formatAddress(read('2001:0DB8:0:0:1:0:0:0001'))).toBe('2001:db8::1:0:0:1');
  });

  it.each(['fe80::1%eth0', '::ffff:10.0.0.1', '1::2::3', ':'])('refuses %j in either family', (text) =>
    expect(read(text)).toBeUndefined(),
  );

  it('knows which addresses a host cannot take', () => {
    const special = [
      '0.0.0.7',
      '127.0.0.2',
      '224.0.0.18',
      '255.255.255.255',
      '::',
      '::1',
      'fe80::1',
      'ff02::12',
    ];
    expect([...special, '10.0.0.1', 'fd00::1'].filter((text) => isForHosts(read(text)))).toEqual([
      '10.0.0.1',
      'fd00::1',
    ]);
  });

  it('converts netmasks both ways, and refuses one with a hole', () => {
    expect(dottedNetmask(22)).toBe('255.255.252.0');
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

  it.each([
    ['ipv4', ipv4, 32],
    ['ipv6', ipv6, 128],
  ])('holds the %s addresses that Node.js says it does', (family, texts, bits) => {
    fc.assert(
      fc.property(texts, fc.nat(bits), fc.nat(bits - 1), (text, prefix, flipped) => {
        const other = read(text) ^ (1n << BigInt(flipped));
        const list = new BlockList();
        list.addSubnet(text, prefix, family);
        expect(contains(subnetAround(read(text), prefix), other)).toBe(
          list.check(formatAddress(other), family),
        );
      }),
      { seed: 1 },
    );
  });

  it('keeps the families apart', () => {
    expect(overlaps(readCidr('::/0'), readCidr('0.0.0.0/0'))).toBe(false);
    expect(readCidr('fd00::/129')).toBeUndefined();
    expect(formatAddress(hostRange(readCidr('fd00::/120')).last)).toBe('fd00::ff');
  });

  it('finds overlaps', () => {
    const deploy = subnetOf(parseAddress('192.168.10.90'), '255.255.255.0');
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
    expect([...freeAddresses({ first: 1n, last: 6n }, new Set([2n, 5n]), 4n)]).toEqual([4n, 6n, 1n, 3n]);
  });
});
