import type { CheckedNode } from '../../../../findings/checked-node';
import { moveKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName } from '../../../../findings/wording';
import { keyAt } from '../../../../spec/describe-key';
import { isUnresolved } from '../../../../spec/sourced';
import { entriesOf } from '../../../../yaml/plain';
import { sameValue } from '../../../../yaml/python';
import type { Path } from '../../../../yaml/value';
import { activeRoles, enginesOfRole, namedEngine, networkPath } from '../../engines-in-use';
import { newPlaceOfFlatKey } from '../../keys/engine-keys';
import { pillarKeys } from '../../keys/pillar-keys';
import { detectFormula } from '../../render/detect';

const unreadKeys = [
  ['kubernetes', 'pool', 'allow_privileged'],
  ['kubernetes', 'pool', 'cluster_dns'],
  ['kubernetes', 'pool', 'cluster_domain'],
];

/** The keys that stand where the node's layout no longer reads them, each with its new place. */
function* movedKeys(node: CheckedNode): Generator<[Path, Path]> {
  const addons = ['kubernetes', 'master', 'addons'];
  for (const [name, settings] of entriesOf(node.value(addons))) {
    for (const [key] of entriesOf(settings))
      yield [
        [...addons, name, key],
        ['kubernetes', 'common', 'addons', name, key],
      ];
  }
  const flat = activeRoles(node.pillar)
    .filter((role) => !namedEngine(node.pillar, role) && enginesOfRole(node.pillar, role).length > 0)
    .flatMap((role) =>
      entriesOf(node.value(networkPath(role))).map(([name]) => [...networkPath(role), name]),
    );
  for (const path of [...unreadKeys, ...flat]) {
    const to = keyAt(pillarKeys, path)?.movedTo;
    const from = to && keyAt(pillarKeys, path)?.children?.image ? [...path, 'image'] : path;
    if (to && node.value(from) !== undefined) yield [from, to];
  }
}

export default {
  id: 'moved-key',
  severity: 'warning',
  explanation:
    'Formula 2018.11 reads each engine’s settings under network:ENGINE, and the add-ons under kubernetes:common. The older places are ignored.',
  example: 'parameters:\n  kubernetes:\n    pool:\n      network:\n        mtu: 1440',
  needsRealLayers: true,
  ownFilesOnly: true,

  *checkSettings(node) {
    for (const role of detectFormula(node.pillar) === '2017.09' ? activeRoles(node.pillar) : []) {
      const nested = [...networkPath(role), namedEngine(node.pillar, role) ?? ''];
      for (const [name] of entriesOf(node.value(nested))) {
        const [path, to] = [
          [...nested, name],
          [...networkPath(role), name],
        ];
        if (!keyAt(pillarKeys, to)) continue;
        const message = `The model is laid out for formula 2017.09, which ignores ${keyName(path)} and reads ${keyName(to)}.`;
        yield { message, path, isAboutKey: true };
      }
    }
    const families = enginesOfRole(node.pillar, 'master').map(({ engine }) => engine.family);
    for (const [path, usual] of movedKeys(node)) {
      const to = usual[2] === 'network' ? newPlaceOfFlatKey(usual, families) : usual;
      const [old = null, now = null] = [node.value(path), node.value(to)];
      if (sameValue(old, now) || [old, now].some(isUnresolved)) continue;
      const isEngineOff = to[2] === 'network' && !node.isOn([...to.slice(0, 4), 'enabled']);
      yield {
        message: `The formula ignores ${keyName(path)}, because ${isEngineOff ? `it belongs to ${to[3]}, which is not in use` : `it has moved to ${keyName(to)}`}.`,
        path,
        isAboutKey: true,
        fix: isEngineOff ? undefined : moveKey(path, to),
      };
    }
  },
} satisfies Rule;
