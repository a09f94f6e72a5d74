import type { Rule } from '../../../findings/rule';
import { formatAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import { holds } from '../../../spec/sourced';

export default {
  id: 'address-on-no-interface',
  severity: 'error',
  explanation:
    'A daemon can listen only on an address of its own node: one that an interface has, or the deploy address, which the provisioning system may have set up.',
  example: 'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        address: 10.30.0.5',
  needsRealLayers: true,

  *checkNode({ hostname, spec }) {
    const { addresses, interfaces } = spec;
    const areAllKnown = interfaces.some((each) => each.address) && !interfaces.some((each) => each.isDynamic);
    for (const { daemon, value, path } of spec.listeners) {
      const own = addresses.find((each) => each.value === value);
      if (!own && !isLocal(value) && !holds(spec.virtualAddresses, value)) {
        const message = `${formatAddress(value)} is on no interface of ${hostname}, so ${daemon} cannot listen on it.`;
        yield { message, path };
      }
      // The deploy address is often left to the provisioning system.
      if (!own || own.device !== undefined || own.network === 'deploy' || !areAllKnown) continue;
      const other = addresses.find((each) => each.device !== undefined && each.network === undefined);
      yield {
        message: `No interface has the ${own.network} address (${formatAddress(value)} on ${hostname}), so ${daemon} cannot listen on it unless something else sets it up.`,
        path: other?.path ?? spec.interfacesPath,
        isAboutKey: true,
        severity: 'warning',
      };
    }
  },
} satisfies Rule;
