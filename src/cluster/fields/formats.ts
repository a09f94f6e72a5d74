import { isAddress, prefixOf } from '../addresses/ipv4';
import { formatCidr, hostRange, contains, parseCidr } from '../addresses/subnet';

/** Returns what to type instead, or undefined for a text that will do. */
type Check = (text: string) => string | undefined;

function matching(pattern: RegExp, advice: string): Check {
  return (text) => (pattern.test(text) ? undefined : advice);
}

function subnet(text: string): string | undefined {
  const cidr = parseCidr(text);
  if (!cidr) return 'Type a network address and a prefix length, such as 10.20.0.0/24.';
  return cidr.address === cidr.first ? undefined : `That has host bits set. Type ${formatCidr(cidr)}.`;
}

function hostInSubnet(text: string): string | undefined {
  const cidr = parseCidr(text);
  if (!cidr || cidr.prefix > 30) return 'Type an address and a prefix length, such as 172.31.255.1/24.';
  if (contains(hostRange(cidr), cidr.address)) return undefined;
  return `That is not a host's address. Type ${formatCidr({ ...cidr, first: cidr.first + 1 })}.`;
}

const label = '[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?';
const domain = `${label}(\\.${label})*`;
const registry = `${domain}(:\\d{1,5})?`;
const repository = `${registry}(/[a-z0-9][\\w.-]*)*`;
const whole = (pattern: string, flags = ''): RegExp => new RegExp(`^(${pattern})$`, flags);

export const formats = {
  address: (text) => (isAddress(text) ? undefined : 'Type an IPv4 address, such as 10.20.0.11.'),
  netmask: (text) => (prefixOf(text) === undefined ? 'Type a netmask, such as 255.255.255.0.' : undefined),
  subnet,
  hostInSubnet,
  hostname: matching(whole(label), 'Type up to 63 lower-case letters, digits and hyphens, such as cfg01.'),
  domain: matching(whole(domain), 'Type a domain in lower case, such as example.local.'),
  name: matching(/^[a-z0-9][\w-]*$/i, 'Type letters, digits, hyphens and underscores, such as lab-1.'),
  networkName: matching(/^[a-z][a-z0-9]*$/, 'Type lower-case letters and digits, such as storage.'),
  interface: matching(
    /^[a-z][\w.-]{0,14}$/i,
    'Type up to 15 letters, digits, dots and hyphens, such as ens4.',
  ),
  version: matching(
    /^v?\d+\.\d+\.\d+([-+_][\w.-]+)?$/,
    'Type a version with three numbers, such as v1.11.10.',
  ),
  repository: matching(
    whole(repository, 'i'),
    'Type a host and a path with no scheme, such as registry.example.org/k8s.',
  ),
  image: matching(
    whole(`${repository}(:\\w[\\w.-]*)?(@sha256:[0-9a-f]{64})?`, 'i'),
    'Type an image, such as registry.example.org/team/name:v1.',
  ),
  registry: matching(
    whole(`${registry}|[\\d.]+/\\d\\d?`, 'i'),
    'Type a host and port with no scheme, such as registry.example.org:5000, or a subnet.',
  ),
  url: matching(/^https?:\/\/[^\s"\\/][^\s"\\]*$/, 'Type a URL, such as https://mirror.example.org.'),
  package: matching(
    /^[a-z0-9][a-z0-9+.-]+(=[\w.+:~*-]+)?$/,
    'Type a package, with =version if need be, such as docker.io.',
  ),
  resolverOption: matching(/^[a-z][a-z0-9-]*(:\d+)?$/, 'Type one option, such as rotate or ndots:5.'),
  flag: matching(/^[a-z][\w-]*$/i, 'Type the name without its leading dashes, such as max-pods.'),
  key: matching(/^[a-z0-9][\w./-]*$/i, 'Type letters, digits, dots and hyphens, such as max-size.'),
  word: matching(/^[^\s"'\\]+$/, 'Type one word, with no spaces, quotes or backslashes.'),
  jsonText: matching(
    /^[^"\\\p{Cc}]*$/u,
    'Leave out double quotes and backslashes: the formula does not escape them.',
  ),
  // The formula hands a list to YAML in Python's spelling, whose escapes YAML reads differently.
  command: matching(
    /^([^'\\\p{Cc}]*|[^"\\\p{Cc}]*)$/u,
    'Use one kind of quote and no backslash, which the formula would garble, or call a script.',
  ),
  secret: matching(
    /^[^\s,"'\\]+$/,
    'Leave out spaces, commas, quotes and backslashes: Salt writes this unquoted.',
  ),
  contrailName: matching(
    /^[\w.-]+(:[\w.-]+){2,3}$/,
    'Type names joined by colons, such as default-domain:default-project:Public.',
  ),
  checksum: matching(
    /^(md5=[0-9a-f]{32}|sha1=[0-9a-f]{40}|sha256=[0-9a-f]{64}|sha512=[0-9a-f]{128})$/i,
    'Type md5=, sha1=, sha256= or sha512=, then the digest in hexadecimal.',
  ),
} satisfies Record<string, Check>;

export type Format = keyof typeof formats;
