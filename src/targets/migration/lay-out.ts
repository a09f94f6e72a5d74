import {
  clusterFolder,
  ownClass,
  ownClassFile,
  type OwnClassKind,
  roleClasses,
} from '../../project/class-names';
import { networkOfParam } from '../../project/network-names';
import type { Files } from '../../reclass/files';
import { groupBy } from '../../spec/group-by';
import { editYaml, type YamlEdit } from '../../yaml/edit';
import { fromPlain } from '../../yaml/plain';
import { printYaml } from '../../yaml/print';
import { sameValue } from '../../yaml/python';
import type { Carried, Carrier } from './carrier';

/** What the scaffold says of its own made-up machines. */
const madeUp: readonly YamlEdit[] = [
  ...['subnet', 'netmask', 'gateway'].map((fact) => `_param:control_network_${fact}`),
  '_param:deploy_address',
  'linux',
  'kubeadm:machine:address',
].map((keys) => ({ remove: ['parameters', ...keys.split(':')], withComment: true }));

const isAddress = ({ path }: Carried): boolean =>
  path[0] === '_param' && networkOfParam(String(path[1])) !== undefined;

/**
 * Puts each node's values into a new cluster's classes: each at the widest scope whose nodes all share it.
 * `wide` is what holds for the cluster, whichever node told of it.
 */
export function layOut(
  scaffold: Files,
  cluster: string,
  carriers: readonly Carrier[],
  wide: readonly Carried[],
): Files {
  const folder = clusterFolder(cluster);
  const edits = new Map<string, YamlEdit[]>([[`${folder}infra/init.yml`, [...madeUp]]]);
  const put = (file: string, { path, value }: Carried): void =>
    void (edits.get(file) ?? edits.set(file, []).get(file))?.push({ set: ['parameters', ...path], value });
  const clusterFile = ({ path }: Carried): string =>
    `${folder}${(path[0] === 'kubeadm' && path[1] !== 'machine') || path[1] === 'kubernetes_control_address' ? 'kubernetes' : 'infra'}/init.yml`;
  for (const each of wide) put(clusterFile(each), each);

  const ownName = ({ node }: Carrier): string => node.hostname.replace(/[^\w-]/g, '-');
  const owners: Record<Exclude<OwnClassKind, 'rack_controls'>, (carrier: Carrier) => string | undefined> = {
    racks: ({ node }) => node.rack,
    groups: ({ node }) => node.group,
    nodes: ownName,
  };
  const ownFiles = Object.entries(owners).map(([kind, ownerOf]) => (carrier: Carrier) => {
    const owner = ownerOf(carrier);
    return owner && ownClassFile(cluster, kind as OwnClassKind, owner);
  });
  const scopes = [
    () => 'cluster',
    ({ node }: Carrier) => `${folder}kubernetes/${node.role}.yml`,
    ...ownFiles,
  ];
  const waiting = new Map(
    carriers.map((each) => [each, new Map([...each.carried].filter(([, carried]) => !isAddress(carried)))]),
  );
  for (const fileOf of scopes) {
    for (const [file, group] of groupBy(waiting, ([carrier]) => fileOf(carrier))) {
      if (!file) continue;
      const members = group.map(([, values]) => values);
      for (const [key, carried] of members[0] ?? []) {
        if (
          !members.every(
            (values) => values.has(key) && sameValue(values.get(key)?.value ?? null, carried.value),
          )
        )
          continue;
        put(file === 'cluster' ? clusterFile(carried) : file, carried);
        for (const values of members) values.delete(key);
      }
    }
  }

  const files = new Map([...scaffold].filter(([path]) => !path.startsWith('nodes/')));
  for (const carrier of carriers) {
    const { node, carried } = carrier;
    const classes = [`cluster.${cluster}.${roleClasses[node.role === 'control' ? 'control' : 'compute']}`];
    for (const [kind, ownerOf] of Object.entries(owners) as [OwnClassKind, typeof ownName][]) {
      const owner = ownerOf(carrier);
      const file = ownClassFile(cluster, kind, owner);
      if (!owner || (kind === 'nodes' && !edits.has(file))) continue;
      files.set(file, '');
      classes.push(ownClass(cluster, kind, owner));
    }
    const _param = Object.fromEntries(
      [...carried.values()].filter(isAddress).map(({ path, value }) => [String(path[1]), value] as const),
    );
    const domain = carrier.read('linux:system:domain') ?? carrier.spec.domain?.value;
    carrier.use('linux:system:name', 'linux:system:domain');
    const parameters = { _param, linux: { system: { name: node.hostname, domain } } };
    files.set(`nodes/${node.name}.yml`, printYaml(fromPlain({ classes, parameters })));
  }
  for (const [file, own] of edits) files.set(file, editYaml(files.get(file) ?? '', own));
  return files;
}
