import { dig, type Value } from '../../yaml/value';
import { buildPreview, type Line } from '../build-preview';
import { PillarKey } from '../pillar-key';
import type { Preview } from '../preview';

export const resolvConfPath = '/etc/resolv.conf';

export function renderResolvConf(pillar: Value): Preview[] {
  if (dig(pillar, 'linux', 'network', 'resolv') === undefined) return [];
  const network = PillarKey.root(pillar).at('linux', 'network');
  if (!network.at('enabled').isTrue() && network.errors.length === 0) return [];

  const resolv = network.at('resolv');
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
  return [buildPreview({ path: resolvConfPath, language: 'plaintext', lines, errors: network.errors })];
}
