import { replaceOnLine } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { rangeNames, rangeText } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { formatCidr } from '../../../net/subnet';

export default {
  id: 'host-bits',
  severity: 'error',
  explanation:
    'A range starts at its network address: with /16, the last two numbers are 0. Calico and the kernel refuse any other start.',
  example: 'parameters:\n  _param:\n    calico_private_network: 10.128.1.0',

  *checkSettings({ spec }) {
    const routes = spec.interfaces.flatMap((each) =>
      each.routes.flatMap(({ destination }) => destination ?? []),
    );
    const ranges = [
      ...spec.ranges.flatMap((range) =>
        range.kind === 'bridge' ? [] : { ...range, name: rangeNames[range.kind] },
      ),
      ...[...spec.statedSubnets].map(([network, subnet]) => ({ ...subnet, name: `${network} network` })),
      ...routes.map((route) => ({ name: 'route to', ...route })),
    ];
    for (const { name, value, path } of ranges.filter(({ value }) => value.address !== value.first)) {
      const written = formatAddress(value.address);
      yield {
        message: `The ${name} ${rangeText(value)} has host bits set, so it is refused or taken as ${formatCidr(value)}.`,
        path,
        part: (piece) => piece.includes(written),
        fix: replaceOnLine(written, formatAddress(value.first)),
      };
    }
  },
} satisfies Rule;
