import { parseCidr } from '../../../net/subnet';
import type { NodeSpec, ServingRange } from '../../../spec/node-spec';
import { entryPaths, isOnAt, textAt } from '../../../spec/sourced';
import type { Path, Value } from '../../../yaml/value';
import { enginesIn } from '../engines-in-use';

export function readEngines(pillar: Value): NodeSpec['engines'] {
  return enginesIn(pillar).map(({ engine, chosenAt }) => ({ value: engine, path: chosenAt }));
}

/** The ranges that the engines hand out. Only a control node knows them. */
export function engineRanges(pillar: Value): ServingRange[] {
  if (!isOnAt(pillar, ['kubernetes', 'master', 'enabled'])) return [];
  const ranges = new Map<string, ServingRange>();
  const textOfKey = (path: Path): string | undefined => textAt(pillar, path)?.value;
  const add = (kind: ServingRange['kind'], path: Path, text = textOfKey(path)): void => {
    const value = parseCidr(text);
    if (value && !ranges.has(`${kind} ${text}`)) ranges.set(`${kind} ${text}`, { kind, value, path });
  };
  const network = ['kubernetes', 'master', 'network'];
  for (const { engine, under } of enginesIn(pillar)) {
    const home = [...network, ...under];
    if (engine === 'calico') {
      // The formula has no key for it, so it is wherever models keep it.
      const param = ['_param', 'calico_private_network'];
      add('pods', param, `${textOfKey(param)}/${textOfKey(['_param', 'calico_private_netmask'])}`);
      add('pods', [...network, 'private_ip_range']);
      for (const entry of entryPaths(pillar, ['etcd', 'server', 'setup'])) {
        const path = [...entry, 'value'];
        add('pods', path, /"cidr": *"([^"]+)"/.exec(textOfKey(path) ?? '')?.[1] ?? '');
      }
    } else add('pods', [...home, engine === 'opencontrail4' ? 'pod_subnets' : 'private_ip_range']);
    if (engine.startsWith('opencontrail')) add('public', [...home, 'public_ip_range']);
  }
  return [...ranges.values()];
}

/** The lists of etcd servers that an engine in use reads. The service layer gives Calico its lists whatever the engine. */
export function engineEtcdLists(pillar: Value): Path[] {
  if (!enginesIn(pillar).some(({ engine }) => engine === 'calico')) return [];
  return ['master', 'pool']
    .filter((role) => isOnAt(pillar, ['kubernetes', role, 'enabled']))
    .flatMap((role) =>
      [[], ['calico']].map((under) => ['kubernetes', role, 'network', ...under, 'etcd', 'members']),
    );
}
