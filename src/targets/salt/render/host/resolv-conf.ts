import { byIdentity } from '../../../../spec/by-identity';
import { PillarKey } from '../../../../spec/pillar-key';
import type { Line, Preview } from '../../../../spec/preview';
import { dig, type Value } from '../../../../yaml/value';
import { buildPreview } from '../build-preview';
import type { NetworkStates } from '../interfaces/network-states';

const resolvConfPath = '/etc/resolv.conf';

const file = { path: resolvConfPath, language: 'plaintext' } as const;

export function renderResolvConf(pillar: Value, states: NetworkStates): Preview[] {
  const resolv = dig(pillar, 'linux', 'network', 'resolv');
  if (resolv === undefined) return [];
  // The file is written by the same run of states as the interfaces.
  if (states.errors.length > 0) return [buildPreview({ ...file, lines: [], errors: states.errors })];
  return [renderResolv(resolv)];
}

const renderResolv = byIdentity((value): Preview => {
  const resolv = new PillarKey(value, ['linux', 'network', 'resolv'], []);
  const search = resolv.optional('search');
  const domain = resolv.optional('domain');
  const options = resolv.optional('options');
  const lines: Line[] = [];
  if (search.isTrue()) {
    const text = ['search', ...search.items().map((item) => item.text())].join(' ');
    lines.push({ text, key: search, help: 'The domains that are tried for a short name.' });
  }
  if (domain.isTrue()) {
    const help = 'The local domain. Coming after a search line, it replaces that line.';
    lines.push({ text: `domain ${domain.text()}`, key: domain, help });
  }
  for (const [index, key] of resolv.at('dns').items().entries()) {
    const help = index < 3 ? 'A nameserver, asked in this order.' : 'Never asked: the C library uses three.';
    lines.push({ text: `nameserver ${key.text()}`, key, help });
  }
  for (const key of options.isTrue() ? options.items() : []) {
    lines.push({ text: `options ${key.text()}`, key, help: 'An option of the resolver.' });
  }
  return buildPreview({ ...file, lines, errors: resolv.errors });
});
