import { saltParts } from '../../../../engines/salt-parts';
import { changeValue } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import type { Value } from '../../../../yaml/value';
import { activeRoles, enginesOfRole, namedEngine, networkPath } from '../../engines-in-use';
import { detectFormula } from '../../render/detect';

export default {
  id: 'engine-key-conflict',
  severity: 'error',
  explanation:
    'On formula 2018.11 the old engine key beats enabled: false, and makes the formula look for the old image keys; engine: flannel does nothing at all. With the ENGINE:enabled switches, write engine: none.',
  example: 'parameters:\n  kubernetes:\n    pool:\n      network:\n        engine: calico',
  needsRealLayers: true,

  *checkSettings(node) {
    if (detectFormula(node.pillar) !== '2018.11') return;
    for (const role of activeRoles(node.pillar)) {
      const engine = namedEngine(node.pillar, role);
      if (!engine) continue;
      const { flat } = saltParts.get(engine) ?? {};
      const at = (...steps: string[]): Value | undefined => node.value([...networkPath(role), ...steps]);
      // A second engine beside a flat layout has its own finding.
      if (flat && enginesOfRole(node.pillar, role).length > 1 && at(engine) === undefined) continue;
      const enabled = at(engine, 'enabled');
      const hasOldKeys = Object.values(flat?.images ?? {}).every(
        (key) => at(key, 'image') ?? at(engine, key, 'image'),
      );
      const effect = !flat
        ? !enabled && 'is ignored by formula 2018.11, so no CNI file is written'
        : enabled === false
          ? `beats ${engine}:enabled: false, so ${engine} stays on`
          : !hasOldKeys &&
            'makes formula 2018.11 look for the old image keys, so Salt cannot compile the node';
      if (!effect) continue;
      yield {
        message: `engine: ${engine} ${effect}.`,
        path: [...networkPath(role), 'engine'],
        fix: enabled === undefined ? undefined : changeValue(engine, 'none', 'Change it to none'),
      };
    }
  },
} satisfies Rule;
