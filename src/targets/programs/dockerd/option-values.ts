import { type Grammar, grammarOf, oneOf } from '../../../grammar/grammar';
import { addressRange, ipAddress } from '../../../grammar/hosts';
import { numberOf } from '../../../spec/numbers';
import { isList, isMapping, type Value } from '../../../yaml/value';

interface OptionType {
  readonly wanted: string;
  readonly takes: (value: Value) => boolean;
}

/** By their names in the table of dockerd's keys. */
export const optionTypes: Readonly<Record<string, OptionType>> = {
  string: { wanted: 'a text', takes: (value) => typeof value === 'string' },
  ip: { wanted: ipAddress.wanted, takes: (value) => typeof value === 'string' && ipAddress.fits(value) },
  size: { wanted: 'a size in quotes, such as "64M"', takes: (value) => typeof value === 'string' },
  bool: { wanted: 'true or false', takes: (value) => typeof value === 'boolean' },
  int: { wanted: 'a whole number', takes: (value) => Number.isInteger(numberOf(value)) },
  list: { wanted: 'a list', takes: isList },
  map: { wanted: 'a mapping', takes: isMapping },
};

const size = grammarOf(/^\d+(\.\d+)? ?[kmgtp]?i?b?$/i, 'a size, such as 50m or 1g');
const notNegative = grammarOf(/^[^-]/, '0 or more');
const levels = ['debug', 'info', 'warn', 'error', 'fatal', 'panic', 'trace'];

/** By an option's path, with `*` for each item of a list. */
export const optionGrammars: Readonly<Record<string, Grammar>> = {
  bip: { ...addressRange, wanted: 'an address with its prefix, such as 172.31.255.1/24' },
  'fixed-cidr': addressRange,
  'fixed-cidr-v6': { ...addressRange, wanted: 'a range, such as fd00:1::/64' },
  'dns *': ipAddress,
  'labels *': grammarOf(/=/, 'key=value'),
  'exec-opts *': grammarOf(
    /^(?!native\.cgroupdriver=)[^=]+=.|^native\.cgroupdriver=(cgroupfs|systemd)$/i,
    'name=value, where native.cgroupdriver is cgroupfs or systemd',
  ),
  'storage-opts *': grammarOf(/=/, 'name=value'),
  'log-level': { ...oneOf(...levels), fits: (text) => [...levels, 'warning'].includes(text.toLowerCase()) },
  'log-format': oneOf('text', 'json'),
  'log-opts max-size': size,
  'log-opts max-file': grammarOf(/^\+?0*[1-9]\d*$/, 'a whole number of 1 or more'),
  'log-opts max-buffer-size': size,
  'log-opts mode': oneOf('blocking', 'non-blocking'),
  'default-shm-size': size,
  'default-ipc-mode': oneOf('private', 'shareable'),
  'default-cgroupns-mode': oneOf('private', 'host'),
  mtu: notNegative,
  'max-concurrent-downloads': notNegative,
  'max-concurrent-uploads': notNegative,
  'max-download-attempts': notNegative,
};
