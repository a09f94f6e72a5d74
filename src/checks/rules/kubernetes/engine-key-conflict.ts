import { replaceValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { detectFormula } from '../../../targets/salt/render/detect';
import { enginesOf, namedEngine, networkPath, rolesOf } from '../../facts/engines';

export default {
  id: 'engine-key-conflict',
  severity: 'error',
  explanation:
    'On formula 2018.11 the old engine key beats enabled: false, and makes the formula look for the old image keys; engine: flannel does nothing at all. With the ENGINE:enabled switches, write engine: none.',
  example: 'parameters:\n  kubernetes:\n    pool:\n      network:\n        engine: calico',
  needsRealLayers: true,

  *checkSettings(node) {
    if (detectFormula(node.pillar) !== '2018.11') return;
    for (const role of rolesOf(node)) {
      const engine = namedEngine(node, role);
      // A second engine beside a flat layout has its own finding.
      if (
        !engine ||
        (engine !== 'flannel' &&
          enginesOf(node, role).length > 1 &&
          node.value([...networkPath(role), engine]) === undefined)
      )
        continue;
      const path = [...networkPath(role), 'engine'];
      const enabled = node.value([...networkPath(role), engine, 'enabled']);
      const hasOldKeys = ['cni', 'contrail_cni'].some(
        (key) =>
          node.value([...networkPath(role), key, 'image']) ??
          node.value([...networkPath(role), engine, key, 'image']),
      );
      const effect =
        engine === 'flannel'
          ? !enabled && 'is ignored by formula 2018.11, so no CNI file is written'
          : enabled === false
            ? `beats ${engine}:enabled: false, so ${engine} stays on`
            : !hasOldKeys &&
              'makes formula 2018.11 look for the old image keys, so Salt cannot compile the node';
      if (!effect) continue;
      yield {
        message: `engine: ${engine} ${effect}.`,
        path,
        fix: enabled === undefined ? undefined : replaceValue(engine, 'none', 'Change it to none'),
      };
    }
  },
} satisfies Rule;
