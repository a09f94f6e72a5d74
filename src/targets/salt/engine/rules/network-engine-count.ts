import { saltParts } from '../../../../engines/salt-parts';
import type { Rule } from '../../../../findings/rule';
import { keyName } from '../../../../findings/wording';
import { entriesOf } from '../../../../yaml/plain';
import type { Path } from '../../../../yaml/value';
import { activeRoles, enginesOfRole, namedEngine, networkPath } from '../../engines-in-use';

const families = [...saltParts.keys()];

export default {
  id: 'network-engine-count',
  severity: 'error',
  explanation:
    'Every Kubernetes node needs one network engine, and the same one, unless CNI-Genie is there to choose among several.',
  example: 'parameters:\n  kubernetes:\n    pool:\n      network:\n        flannel:\n          enabled: true',
  needsRealLayers: true,

  *checkCluster({ samples }) {
    const halves = samples
      .filter((node) => node.isSound)
      .flatMap((node) =>
        activeRoles(node.pillar).map((role) => ({
          node,
          role,
          engines: enginesOfRole(node.pillar, role).map(({ engine }) => engine.family),
          network: networkPath(role),
        })),
      );
    const usual = halves.find(({ role, engines }) => role === 'pool' && engines.length === 1)?.engines[0];
    for (const { node, role, engines, network } of halves) {
      const { nodes } = node.kind;
      const switchOf = (engine: string): Path =>
        engine === namedEngine(node.pillar, role) ? [...network, 'engine'] : [...network, engine, 'enabled'];
      const named = node.text([...network, 'engine']);
      if (
        node.isOn([...network, 'genie', 'enabled']) ||
        (named !== undefined && named !== 'none' && !namedEngine(node.pillar, role))
      )
        continue;
      const [first, second] = engines.toSorted((a, b) => Number(b === usual) - Number(a === usual));
      if (first === undefined) {
        // Only the pool installs the plug-in, so a master beside one needs no engine of its own.
        if (role === 'master' && activeRoles(node.pillar).length > 1 && usual === undefined) continue;
        // An `engine` that the formula ignores has its own finding.
        if (namedEngine(node.pillar, role)) continue;
        const switches = families
          .map((engine) => [...network, engine, 'enabled'])
          .filter((path) => node.value(path) !== undefined);
        const [path = network, ...related] = [...switches, ...(named ? [[...network, 'engine']] : [])];
        yield {
          message: `No network engine (${families.slice(0, -1).join(', ')} or ${families.at(-1)}) is enabled under ${keyName(network)}, so pods get no network.`,
          path,
          related: [...related, network, ['kubernetes', role], ['kubernetes']],
          nodes,
        };
      } else if (second !== undefined) {
        // The engine that has only its switch set is the likelier slip.
        const size = (engine: string): number =>
          engine === named ? Infinity : entriesOf(node.value([...network, engine])).length;
        const [blamed = second, kept = first] = [second, first].sort((a, b) => size(a) - size(b));
        const message = `Two network engines are enabled, ${kept} and ${blamed}, so their CNI files compete for the pods.`;
        yield { message, path: switchOf(blamed), related: [switchOf(kept)], nodes };
      } else if (usual !== undefined && first !== usual) {
        const message = `${keyName(network)} uses ${first} while other nodes use ${usual}, so their pods cannot reach each other.`;
        yield { message, path: switchOf(first), nodes };
      }
    }
  },
} satisfies Rule;
