import { soundKubelets } from '../../../findings/checked-node';
import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { formatAddress } from '../../../net/address';
import { contains, formatCidr, hostRange } from '../../../net/subnet';

export default {
  id: 'outside-service-range',
  severity: 'error',
  explanation:
    'Cluster DNS and the API are services, so their addresses must lie in service_addresses. The API always takes the first address of that range, and its certificate must name it.',
  example: 'parameters:\n  _param:\n    kubernetes_cluster_dns_address: 10.96.0.10',

  *checkCluster({ samples }) {
    const sound = soundKubelets(samples);
    const control = sound.find(({ spec }) => spec.role === 'control');
    const all = control?.spec.ranges.filter(({ kind }) => kind === 'services') ?? [];
    const [services] = all;
    if (!control || !services) return;
    const [range, related] = [services.value, [services.path]];
    const [name, api] = [`the service range ${formatCidr(range)}`, range.first + 1n];

    for (const { spec, kind } of sound.filter((node) => node === control || !node.kind.isApproximate)) {
      for (const { value, path } of spec.clusterDns) {
        if (all.some((each) => contains(hostRange(each.value), value)) && value !== api) continue;
        const inside = value === api ? 'the API’s own address in' : 'not a usable address of';
        yield {
          message: `Cluster DNS ${formatAddress(value)} is ${contains(range, value) ? inside : 'outside'} ${name}, so pods cannot resolve names.`,
          path,
          related,
          // The range is known to control nodes only, so the trace starts on one wherever they agree.
          nodes: control.text(path) === formatAddress(value) ? [control, ...kind.nodes] : kind.nodes,
          fix: changeValue(formatAddress(value), formatAddress(range.first + 10n)),
        };
      }
      const internal = spec.api.serviceAddress;
      if (!internal || internal.value === api) continue;
      yield {
        message: `The internal API address ${formatAddress(internal.value)} is ${contains(range, internal.value) ? 'not the first of' : 'outside'} ${name}, so pods get a certificate error from ${formatAddress(api)}.`,
        path: internal.path,
        related,
        nodes: kind.nodes,
        fix: changeValue(formatAddress(internal.value), formatAddress(api)),
      };
    }
  },
} satisfies Rule;
