import type { CheckedNode } from '../../../findings/checked-node';
import { editFix } from '../../../findings/edit-entry';
import type { Rule, RuleProblem } from '../../../findings/rule';
import { keySite } from '../../../findings/trace';
import { listed } from '../../../findings/wording';
import { formatAddress, isAddress, parseAddress } from '../../../net/address';
import { groupBy } from '../../../spec/group-by';
import type { Certificate, Service } from '../../../spec/programs';
import type { Sourced } from '../../../spec/sourced';
import { callsIn } from '../../facts/servers';
import { witnesses } from '../../facts/witnesses';

interface Use {
  readonly node: CheckedNode;
  readonly client: string;
  readonly host: Sourced<string>;
}

function covers({ value: names }: Certificate, host: string): boolean {
  const address = parseAddress(host);
  if (address !== undefined) return names.some((name) => parseAddress(name) === address);
  const wanted = host.toLowerCase();
  return names.some((name) => [wanted, wanted.replace(/^[^.]+/, '*')].includes(name.toLowerCase()));
}

const hostsOf = (uses: readonly Use[]): string[] => [...new Set(uses.map(({ host }) => host.value))];

function messageOf(service: Service, uses: readonly Use[]): string {
  const clients = listed([...new Set(uses.map(({ client }) => client))]);
  return `The certificate of ${service} does not name ${listed(hostsOf(uses))}, so ${clients} cannot connect.`;
}

function addNames(hosts: readonly string[]): RuleProblem['fix'] {
  const entries = hosts.map((host) => `${isAddress(host) ? 'IP' : 'DNS'}:${host}`);
  return ({ file, sourcePath, raw }) =>
    sourcePath && typeof raw === 'string' && /^(IP|DNS):/.test(raw)
      ? editFix(`Add ${listed(hosts)}`, file, { set: sourcePath, value: [raw, ...entries].join() })
      : undefined;
}

export default {
  id: 'certificate-lacks-name',
  severity: 'error',
  explanation:
    'The certificates of the API and of etcd must name each address or name by which a client calls them: the VIP, the nodes, and the API’s address in the service range.',
  example:
    '# in infra/config.yml\nparameters:\n  salt:\n    minion:\n      cert:\n        k8s_server:\n          alternative_names: IP:10.20.0.11,IP:10.20.0.12,IP:10.20.0.13,IP:10.254.0.1',
  needsRealLayers: true,

  *checkCluster(cluster) {
    const all = witnesses(cluster);
    const calls = callsIn(cluster).filter(({ connection }) => connection.tls?.value);
    const ofPods = all.flatMap((node): Use | [] => {
      const address = node.spec.api.serviceAddress;
      return address
        ? { node, client: 'pods', host: { ...address, value: formatAddress(address.value) } }
        : [];
    });
    for (const issuer of all) {
      for (const certificate of issuer.spec.certificates) {
        const { service, path } = certificate;
        const isApi = service === 'the API';
        const uses = calls
          .filter(({ connection, server }) => connection.service === service && (isApi || server === issuer))
          .map(({ node, connection }): Use => ({ node, ...connection }));
        const missing = [...uses, ...(isApi ? ofPods : [])].filter(
          ({ host }) => !covers(certificate, host.value),
        );
        if (missing.length === 0) continue;
        if (cluster.project.isOwn(keySite(cluster.project, issuer.resolved, path).file)) {
          // One class may give each node its own certificate, and their addresses must not be written into it.
          const fix = isApi ? addNames(hostsOf(missing)) : undefined;
          yield { message: messageOf(service, missing), path, nodes: [issuer], fix };
        } else {
          for (const same of groupBy(missing, ({ host }) => host.value).values())
            yield {
              message: messageOf(service, same),
              path: same[0].host.path,
              nodes: same.map(({ node }) => node),
            };
        }
      }
    }
  },
} satisfies Rule;
