import { replaceOnLine } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { formatAddress } from '../../../net/address';
import { type Cidr, formatCidr, parseCidr } from '../../../net/subnet';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig, type Path } from '../../../yaml/value';
import { prefixOfNetmask } from '../../facts/interfaces';
import { servingRanges } from '../../facts/ranges';

export default {
  id: 'host-bits',
  severity: 'error',
  explanation:
    'A range starts at its network address: with /16, the last two numbers are 0. Calico and the kernel refuse any other start.',
  example: 'parameters:\n  _param:\n    calico_private_network: 10.128.1.0',

  *checkSettings(node) {
    const ranges: [string, Cidr | undefined, Path][] = servingRanges(node).flatMap(({ kind, cidr, path }) =>
      kind === 'Docker bridge' ? [] : [[kind, cidr, path]],
    );

    for (const network of ['control', 'deploy', 'tenant']) {
      const path = ['_param', `${network}_network_subnet`];
      ranges.push([`${network} network`, parseCidr(node.text(path)), path]);
    }
    for (const { path, settings } of node.interfaces) {
      for (const [name, route] of entriesOf(dig(settings, 'route'))) {
        const cidr = parseCidr(`${textOf(dig(route, 'address'))}/${prefixOfNetmask(dig(route, 'netmask'))}`);
        ranges.push(['route to', cidr, [...path, 'route', name, 'address']]);
      }
    }
    for (const [kind, cidr, path] of ranges) {
      if (!cidr || cidr.address === cidr.first) continue;
      const [written, meant] = [formatAddress(cidr.address), formatAddress(cidr.first)];
      yield {
        message: `The ${kind} ${written}/${cidr.prefix} has host bits set, so it is refused or taken as ${formatCidr(cidr)}.`,
        path,
        part: (piece) => piece.includes(written),
        fix: replaceOnLine(written, meant, `Change it to ${meant}`),
      };
    }
  },
} satisfies Rule;
