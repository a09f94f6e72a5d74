import { replaceValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { formatAddress } from '../../../net/address';
import { contains, formatCidr, hostRange, parseCidr } from '../../../net/subnet';
import { rolesOf } from '../../facts/engines';
import { addressOf } from '../../facts/interfaces';
import { serviceRangePath } from '../../facts/ranges';

const addons = ['kubernetes', 'common', 'addons'];
const apiPath = ['kubernetes', 'master', 'apiserver', 'internal_address'];

export default {
  id: 'outside-service-range',
  severity: 'error',
  explanation:
    'Cluster DNS and the API are services, so their addresses must lie in service_addresses. The API always takes the first address of that range, and its certificate must name it.',
  example: 'parameters:\n  _param:\n    kubernetes_cluster_dns_address: 10.96.0.10',

  *checkCluster({ samples }) {
    const control = samples.find((node) => node.isSound && node.isOn(['kubernetes', 'master', 'enabled']));
    const range = parseCidr(control?.text(serviceRangePath));
    if (!control || !range) return;
    const [rangeText, api] = [formatCidr(range), range.first + 1n];
    const related = [serviceRangePath];

    for (const node of samples.filter(
      (each) => each.isSound && rolesOf(each).length > 0 && !(each.kind.isApproximate && each !== control),
    )) {
      const { nodes } = node.kind;
      const servers = node.isOn([...addons, 'coredns', 'enabled']) ? ['dns', 'coredns'] : ['dns'];
      for (const path of servers.map((name) => [...addons, name, 'server'])) {
        const address = addressOf(node.value(path));
        if (address === undefined || (contains(hostRange(range), address) && address !== api)) continue;
        const where =
          address === api
            ? 'the API’s own address in'
            : contains(range, address)
              ? 'not a usable address of'
              : 'outside';
        const meant = formatAddress(range.first + 10n);
        const problem = {
          message: `Cluster DNS ${formatAddress(address)} is ${where} the service range ${rangeText}, so pods cannot resolve names.`,
          path,
          related,
          fix: replaceValue(formatAddress(address), meant, `Change it to ${meant}`),
        };
        // The range is known to control nodes only, so the trace starts on one wherever they agree.
        yield { ...problem, nodes: control.text(path) === node.text(path) ? [control, ...nodes] : nodes };
      }
      const internal = addressOf(node.value(apiPath));
      if (internal === undefined || internal === api) continue;
      yield {
        message: `The internal API address ${formatAddress(internal)} is ${contains(range, internal) ? 'not the first of' : 'outside'} the service range ${rangeText}, so pods get a certificate error from ${formatAddress(api)}.`,
        path: apiPath,
        related,
        nodes,
        fix: replaceValue(formatAddress(internal), formatAddress(api), `Change it to ${formatAddress(api)}`),
      };
    }
  },
} satisfies Rule;
