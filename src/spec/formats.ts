import { timeFromZero } from '../grammar/durations';
import { threshold } from '../grammar/eviction';
import type { Grammar } from '../grammar/grammar';
import { portRange, webUrl } from '../grammar/hosts';
import { imageReference, imageRepository } from '../grammar/images';
import { label as nodeLabel, taint } from '../grammar/labels';
import { isTinySize, reservation } from '../grammar/quantities';
import { isAddress, prefixOf } from '../net/address';
import { parsePool } from '../net/ranges';
import { contains, formatCidr, hostRange, parseCidr } from '../net/subnet';
import { readPlainScalar } from '../yaml/scalar-tags';

/** Returns what to type instead, or undefined for a text that will do. */
type Check = (text: string) => string | undefined;

function matching(pattern: RegExp, advice: string): Check {
  return (text) => (pattern.test(text) ? undefined : advice);
}

/** `isLikely` bars what the program would take, though nobody means it. */
function following(
  grammar: Grammar,
  advice = `Type ${grammar.wanted}.`,
  isLikely: (text: string) => boolean = () => true,
): Check {
  return (text) => (grammar.fits(text) && isLikely(text) ? undefined : advice);
}

const isLikelySize = (text: string): boolean => /^\d/.test(text) && !isTinySize(text);

/** The formulas paste a name into YAML without quotes, where `off` or `0x1f` is no longer that name. */
function name(pattern: RegExp | Grammar, advice: string): Check {
  return (text) => {
    if (!(pattern instanceof RegExp ? pattern.test(text) : pattern.fits(text))) return advice;
    return readPlainScalar(text) === text
      ? undefined
      : `YAML would not read ${text} as a text. Type another name.`;
  };
}

function ipv6Address(text: string): string | undefined {
  return isAddress(text, [6]) ? undefined : 'Type an IPv6 address, such as fd00:20::11.';
}

function subnet(text: string): string | undefined {
  const cidr = parseCidr(text);
  const example = text.includes(':') ? 'fd00:20::/64' : '10.20.0.0/24';
  if (!cidr) return `Type a network address and a prefix length, such as ${example}.`;
  return cidr.address === cidr.first ? undefined : `That has host bits set. Type ${formatCidr(cidr)}.`;
}

function hostInSubnet(text: string): string | undefined {
  const cidr = parseCidr(text, [4]);
  if (!cidr || cidr.prefix > 30) return 'Type an address and a prefix length, such as 172.31.255.1/24.';
  if (contains(hostRange(cidr), cidr.address)) return undefined;
  return `That is not a host's address. Type ${formatCidr({ ...cidr, first: cidr.first + 1n })}.`;
}

const label = '[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?';
const domain = `${label}(\\.${label})*`;
const registry = `${domain}(:\\d{1,5})?`;
const whole = (pattern: string, flags = ''): RegExp => new RegExp(`^(${pattern})$`, flags);
const jumpHost = String.raw`(\w[\w.-]*@)?${registry}`;
const server = String.raw`([a-z\d][\w.-]*|\[[\da-f:]+\])(:\d{1,5})?`;
const baseUrl = String.raw`https?://${server}(/[\w.:~+-]*)*`;
const isHost = (text: string): boolean =>
  /^[\d.]+$|:/.test(text) ? isAddress(text) : whole(domain).test(text);

export const formats = {
  address: (text) =>
    text.includes(':')
      ? ipv6Address(text)
      : isAddress(text)
        ? undefined
        : 'Type an IPv4 address, such as 10.20.0.11.',
  ipv6Address,
  netmask: (text) =>
    prefixOf(text) !== undefined || parseCidr(`::/${text}`)
      ? undefined
      : 'Type a netmask, such as 255.255.255.0, or a prefix length.',
  mac: matching(
    /^([\da-f]{2}:){5}[\da-f]{2}$/i,
    'Type six pairs of hexadecimal digits, such as 52:54:00:ab:cd:01.',
  ),
  subnet,
  hostInSubnet,
  hostname: name(whole(label), 'Type up to 63 lower-case letters, digits and hyphens, such as cfg01.'),
  domain: name(whole(domain), 'Type a domain in lower case, such as example.local.'),
  name: name(/^[a-z0-9][\w-]*$/i, 'Type letters, digits, hyphens and underscores, such as lab-1.'),
  networkName: name(/^[a-z][a-z0-9]*$/, 'Type lower-case letters and digits, such as storage.'),
  interface: name(/^[a-z][\w.-]{0,14}$/i, 'Type up to 15 letters, digits, dots and hyphens, such as ens4.'),
  version: matching(
    /^v?\d+\.\d+\.\d+([-+_][\w.-]+)?$/,
    'Type a version with three numbers, such as v1.11.10.',
  ),
  repository: following(imageRepository),
  image: name(imageReference, `Type ${imageReference.wanted}.`),
  registry: matching(
    whole(`${registry}|[\\d.]+/\\d\\d?`, 'i'),
    'Type a host and port with no scheme, such as registry.example.org:5000, or a subnet.',
  ),
  url: following(webUrl, undefined, (text) => !/["\\]/.test(text)),
  ports: following(portRange, 'Type a port up to 65535, or a range such as 8000-8010.'),
  package: matching(
    /^[a-z0-9][a-z0-9+.-]+(=[\w.+:~*-]+)?$/,
    'Type a package, with =version if need be, such as docker.io.',
  ),
  chartRepository: matching(
    /^(https?|oci):\/\/[^\s{}@/][^\s{}@]*$/,
    'Type a URL that starts with https://, http:// or oci://, without a password.',
  ),
  chartName: matching(/^\w[\w.-]*$/, 'Type the chart’s name without its repository, such as traefik.'),
  chartVersion: matching(
    /^v?\d+\.\d+\.\d+(-[\da-z.-]+)?(\+[\da-z.-]+)?$/i,
    'Type an exact version, such as 1.2.3.',
  ),
  namespace: matching(whole(label), 'Type up to 63 lower-case letters, digits and hyphens, such as ingress.'),
  release: matching(
    whole(`(?=.{1,53}$)${domain}`),
    'Type up to 53 lower-case letters, digits and hyphens, such as ingress.',
  ),
  addressPool: (text) =>
    parsePool(text)
      ? undefined
      : 'Type a range such as 10.20.0.200-10.20.0.250, 10.20.0.192/27 or 10.20.0.200/32.',
  resolverOption: matching(/^[a-z][a-z0-9-]*(:\d+)?$/, 'Type one option, such as rotate or ndots:5.'),
  flag: matching(/^[a-z][\w-]*$/i, 'Type the flag’s name, such as --sync-frequency.'),
  duration: following(timeFromZero, 'Type a time in s, m or h, such as 90s or 48h.'),
  cpu: following(reservation, 'Type cores, such as 0.5, or thousandths of one, such as 500m.', (text) =>
    /^[\d.]*\dm?$/.test(text),
  ),
  size: following(reservation, 'Type a size in Ki, Mi, Gi or Ti, such as 512Mi or 1Gi.', isLikelySize),
  sizeOrPercent: following(
    threshold,
    'Type a size in Ki, Mi, Gi or Ti, such as 500Mi, or a share, such as 10%.',
    isLikelySize,
  ),
  countOrPercent: following(threshold, 'Type a number, or a share such as 5%.'),
  label: following(nodeLabel),
  taint: following(taint),
  user: matching(/^[a-z_][\w.-]{0,31}$/i, 'Type the name of an account, such as ubuntu.'),
  account: matching(/^[^\s:{}]+$/, 'Type the account’s name, with no spaces, colons or braces.'),
  variable: matching(
    /^[a-z_]\w*$/i,
    'Type a variable’s name, such as registry_password, and not the password.',
  ),
  host: (text) => (isHost(text) ? undefined : 'Type an address or a name, such as host.example.org.'),
  hostAndPort: matching(
    whole(registry),
    'Type a host in lower case with no scheme, such as registry.example.org:5000.',
  ),
  jumpHosts: matching(
    whole(`${jumpHost}(,${jumpHost})*`, 'i'),
    'Type a host, with a user and a port if need be, such as admin@gate.example.org:2222.',
  ),
  certificateName: (text) =>
    isHost(text.replace(/^\*\./, '')) ? undefined : 'Type an address or a name, such as api.example.org.',
  folder: matching(/^(\/[\w.@+-]+)+\/?$/, 'Type a folder from the root, such as /srv/containers.'),
  line: matching(/^\P{Cc}*$/u, 'Type one line.'),
  publicKey: matching(
    /^(sk-)?(ssh|ecdsa)-[\w@.-]+ AAAA[\w+/]+=*( \P{Cc}*)?$/u,
    'Paste the line of a .pub file, which starts like ssh-ed25519 AAAA. Never paste a private key.',
  ),
  certificates: matching(
    /^(\s*-----BEGIN CERTIFICATE-----[\w\s+/=]+-----END CERTIFICATE-----)+$/,
    'Paste certificates as PEM, from BEGIN CERTIFICATE to END CERTIFICATE, and no key.',
  ),
  mirror: matching(
    /^https?:\/\/[^\s"\\/?#@]+\/?$/,
    'Type a URL with no path, such as https://mirror.example.org.',
  ),
  baseUrl: matching(
    whole(baseUrl, 'i'),
    'Type a URL without a password, such as https://mirror.example.org/k8s.',
  ),
  proxy: matching(
    whole(`https?://${server}/?`, 'i'),
    'Type a URL with no path and no password, such as http://proxy.example.org:3128.',
  ),
  directHost: (text) =>
    parseCidr(text) || isHost(text.replace(/^\*?\./, ''))
      ? undefined
      : 'Type one name, address or range, such as example.org or 10.0.0.0/8.',
  aptSource: matching(
    whole(String.raw`deb (\[[\w =,./+-]+\] )?${baseUrl} ([\w.-]*(/[\w.-]+)*/|[\w./-]+( [\w./-]+)+)`),
    'Type a line such as deb https://mirror.example.org/ubuntu noble main, without a password.',
  ),
  issuer: matching(
    whole(String.raw`https://${server}(/[\w.:~+%-]*)*(?<!/\.well-known/openid-configuration)`, 'i'),
    'Type a URL such as https://id.example.org/realms/lab, with no query and no /.well-known.',
  ),
  claim: matching(/^[\w/][\w.:/@-]*(?<!:)$/, 'Type one name, in letters, digits and . : / @ _ -.'),
  namePrefix: matching(
    /^(?!system:)\w[\w.-]*[:/]$/,
    'Type a word other than system, and then a colon or a slash, such as oidc:.',
  ),
  group: matching(
    /^[^\s~=\p{Cc}](?!.*\$[{[])\P{Cc}*$/u,
    'Type the group’s name on one line, such as admins.',
  ),
  role: matching(/^\w[\w.:-]*$/, 'Type the name of a ClusterRole, such as view.'),
  nestedKey: matching(
    /^(\w[\w-]*|"\w[\w.:/-]*")(\.(\w[\w-]*|"\w[\w.:/-]*"))*$/,
    'Type names joined by dots, such as debug.level. Put one that holds a dot in double quotes.',
  ),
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
  qualifiedName: matching(
    /^[\w.-]+(:[\w.-]+){2,3}$/,
    'Type names joined by colons, such as default-domain:default-project:Public.',
  ),
  checksum: matching(
    /^(md5=[0-9a-f]{32}|sha1=[0-9a-f]{40}|sha256=[0-9a-f]{64}|sha512=[0-9a-f]{128})$/i,
    'Type md5=, sha1=, sha256= or sha512=, then the digest in hexadecimal.',
  ),
} satisfies Record<string, Check>;

export type Format = keyof typeof formats;
