import type { Rule } from '../../../findings/rule';
import { parseAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import { holds } from '../../../spec/sourced';

export default {
  id: 'nameserver-loop',
  severity: 'warning',
  explanation:
    'The cluster’s DNS forwards to the nameservers of the node that it runs on. In its pod a loopback address is the pod itself, so outside names do not resolve. The same goes for a node that asks the cluster’s DNS first. Give the kubelet another resolv-conf, or the node other nameservers.',
  example: 'parameters:\n  linux:\n    network:\n      resolv:\n        dns:\n        - 127.0.0.53',

  *checkSettings({ spec: { flags, nameservers, clusterDns } }) {
    const file = flags.get('the kubelet')?.get('resolv-conf');
    if (!file || !(file.isDefault || file.value === '/etc/resolv.conf')) return;
    for (const [index, { value, path }] of nameservers.slice(0, 3).entries()) {
      const address = parseAddress(value);
      if (address === undefined) continue;
      const what = isLocal(address)
        ? 'on the loopback'
        : index === 0 && holds(clusterDns, address) && 'the cluster’s own';
      if (what)
        yield {
          message: `The nameserver ${value} is ${what}, so the cluster’s DNS, which inherits it, forwards to itself.`,
          path,
        };
    }
  },
} satisfies Rule;
