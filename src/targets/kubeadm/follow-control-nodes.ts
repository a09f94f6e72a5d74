import type { Draft } from '../../edit/draft';
import { Refusal } from '../../edit/outcome';
import { addressesOf } from '../../project/node-addresses';
import { originChain } from '../../reclass/origin';
import { entriesOf, textOf } from '../../yaml/plain';
import { sameValue } from '../../yaml/python';
import { dig } from '../../yaml/value';

export const membersPath = ['kubeadm', 'endpoint', 'members'];

/** Lists the control nodes as the endpoint's members. Each keeps its place, since the first starts the cluster. */
export function listControlNodes(draft: Draft): void {
  const { project } = draft;
  const nodes = project.nodesIn({ kind: 'role', role: 'control' });
  if (!nodes[0]) return;
  const sample = project.resolve(nodes[0].name);
  const listed = entriesOf(dig(sample.parameters, ...membersPath));
  const members = nodes.map((node) => {
    const { parameters } = project.resolve(node.name);
    const address =
      textOf(dig(parameters, 'kubeadm', 'node', 'address')) ?? addressesOf(project, node).control ?? '';
    const places = [
      listed.findIndex(([name]) => name === node.hostname),
      listed.findIndex(([, its]) => its === address),
    ];
    return { hostname: node.hostname, address, place: places.find((place) => place >= 0) ?? listed.length };
  });
  const wanted = new Map(
    members.sort((a, b) => a.place - b.place).map(({ hostname, address }) => [hostname, address]),
  );
  if (sameValue([...wanted], listed)) return;
  const origin = originChain(project.inventory, sample, membersPath).at(-1);
  const file = origin?.file ?? project.clusterFile;
  if (file === undefined || !project.isEditable(file))
    throw new Refusal(
      `No class of the cluster can hold ${membersPath.join(':')}, the list of control nodes.`,
    );
  const path = origin?.sourcePath ?? ['parameters', ...membersPath];
  // A key that is set anew would go last.
  for (const { hostname, place } of members) {
    const [old] = listed[place] ?? [];
    const isWritten = old !== undefined && dig(origin?.raw, old) !== undefined;
    if (isWritten && !wanted.has(old)) draft.edit(file, { rename: [...path, old], to: hostname });
  }
  draft.text(file);
  draft.edit(file, { set: path, value: wanted });
}
