import type { Draft } from '../../../../edit/draft';
import { Refusal } from '../../../../edit/outcome';
import { saltParts } from '../../../../engines/salt-parts';
import type { CheckedNode } from '../../../../findings/checked-node';
import type { Rule } from '../../../../findings/rule';
import { keyName } from '../../../../findings/wording';
import { keyAt } from '../../../../spec/describe-key';
import { entriesOf } from '../../../../yaml/plain';
import { dig, isList, isMapping, type Path, type Value } from '../../../../yaml/value';
import { activeRoles, namedEngine, networkPath } from '../../engines-in-use';
import { newPlaceOfFlatKey } from '../../keys/engine-keys';
import { pillarKeys } from '../../keys/pillar-keys';
import { detectFormula } from '../../render/detect';
import type { RoleName } from '../../render/kubernetes/roles';

type Leaf = readonly [path: Path, value: Value];

function leavesOf(value: Value | undefined, path: Path): Leaf[] {
  if (value === undefined) return [];
  return isMapping(value)
    ? entriesOf(value).flatMap(([name, item]) => leavesOf(item, [...path, name]))
    : [[path, value]];
}

/** Where 2018.11 reads a flat key, given as written in a file. Undefined for one that stays. */
function newPlace(role: RoleName, engine: string, written: Path): Path | undefined {
  const [name = '', ...rest] = written.map(String);
  const key = keyAt(pillarKeys, [...networkPath(role), name]);
  if (!key?.movedTo || saltParts.get(engine)?.keys.children?.[name]?.unread) return undefined;
  const [home = '', newName = ''] = newPlaceOfFlatKey(key.movedTo, [engine]).slice(-2).map(String);
  return key.children?.image ? [home, newName] : [home, `${/^[~=]?/.exec(name)?.[0]}${newName}`, ...rest];
}

function migrateRole(draft: Draft, node: CheckedNode, role: RoleName, done: Set<string>): void {
  const project = draft.before;
  const engine = namedEngine(node.pillar, role);
  if (!engine) return;
  const base = ['parameters', ...networkPath(role)];
  const read = (file: string, path: Path): Value | undefined => dig(project.documentOf(file).value, ...path);
  const files = node.resolved.mergeOrder.filter((file) => read(file, base) !== undefined);

  // The cluster's first class after the shared ones, so that its other classes still override what is copied.
  const lastShared = node.resolved.mergeOrder.findLastIndex(
    (file) => files.includes(file) && !project.isEditable(file),
  );
  const later = node.resolved.mergeOrder
    .slice(lastShared + 1)
    .filter((file) => project.isEditable(file) && file.startsWith('classes/'));
  const home =
    later.find((file) => files.includes(file)) ??
    later.find((file) => read(file, base.slice(0, -1)) !== undefined) ??
    later.at(-1);
  if (!home)
    throw new Refusal(
      `No class of the cluster is merged after the one that sets ${keyName(networkPath(role))} on ${node.hostname}.`,
    );

  const copied = new Map<string, Leaf>();
  for (const file of files) {
    const isOwn = project.isEditable(file);
    const isNew = isOwn && !done.has(`${role} ${file}`);
    if (isNew) done.add(`${role} ${file}`);
    for (const [path, value] of leavesOf(read(file, base), [])) {
      const to = newPlace(role, engine, path);
      if (isNew && path[0] === 'engine') draft.edit(file, { set: [...base, 'engine'], value: 'none' });
      if (!to) continue;
      const earlier = copied.get(keyName(to))?.[1];
      const joined = isList(earlier) && isList(value) ? [...earlier, ...value] : value;
      if (!isOwn && to[0] === engine) copied.set(keyName(to), [to, joined]);
      // A list of the shared layer and one of this class must end as one entry.
      if (isOwn && (file === home || !isList(value))) copied.delete(keyName(to));
      if (isNew)
        draft.edit(
          file,
          { set: [...base, ...to], value: file === home ? joined : value },
          { remove: [...base, ...path] },
        );
    }
  }
  if (done.has(`${role} home ${home}`)) return;
  done.add(`${role} home ${home}`);

  draft.edit(
    home,
    { set: [...base, 'engine'], value: 'none' },
    { set: [...base, engine, 'enabled'], value: true },
  );
  for (const [to, value] of copied.values()) {
    // A service layer of 2018.11 has the same list in the new place, and the two must not add up.
    const path = isList(value) ? to.with(-1, `~${String(to.at(-1)).replace(/^~/, '')}`) : to;
    draft.edit(home, { set: [...base, ...path], value });
  }
  const lacks = role === 'master' && saltParts.get(engine)?.flat?.lacks;
  if (!lacks || node.value([...networkPath(role), engine, lacks.key]) !== undefined) return;
  draft.edit(home, { set: [...base, engine, lacks.key], value: lacks.value });
  draft.note(lacks.note);
}

/** Moves the network keys of these nodes from the flat layout to that of formula 2018.11. */
function migrateNetwork(draft: Draft, samples: readonly CheckedNode[]): void {
  const done = new Set<string>();
  for (const node of samples)
    for (const role of activeRoles(node.pillar)) migrateRole(draft, node, role, done);
  draft.note(
    'Deploy the model with formula 2018.11 from now on: older revisions find no network engine in it.',
  );
}

export default {
  id: 'flat-network-layout',
  severity: 'warning',
  explanation:
    'Formula 2018.11 reads each engine’s settings under network:ENGINE. The fix moves them there, in the cluster layer only. The older formulas cannot deploy the result, so apply it when you upgrade the formula.',
  example:
    '# in a model for formula 2017.09\nparameters:\n  kubernetes:\n    pool:\n      network:\n        engine: calico\n        image: calico/node',
  needsRealLayers: true,

  *checkCluster({ samples }) {
    const old = samples.filter(
      (node) =>
        !node.kind.isIncomplete &&
        activeRoles(node.pillar).length > 0 &&
        detectFormula(node.pillar) !== '2018.11',
    );
    const [node] = old;
    const role = node && activeRoles(node.pillar).findLast((each) => namedEngine(node.pillar, each));
    if (!node || !role) return;
    yield {
      message: `The network keys are laid out for formula ${detectFormula(node.pillar)} (engine: ${namedEngine(node.pillar, role)}), so formula 2018.11 cannot deploy these nodes.`,
      path: [...networkPath(role), 'engine'],
      related: [networkPath(role), ['kubernetes', role], ['kubernetes']],
      nodes: old.flatMap((each) => each.kind.nodes),
      fix: () => ({
        label: 'Migrate to the layout of 2018.11',
        apply: (draft) => migrateNetwork(draft, old),
      }),
    };
  },
} satisfies Rule;
