import type { Rule } from '../../../../findings/rule';
import { entriesOf } from '../../../../yaml/plain';
import { pythonStr } from '../../../../yaml/python';
import type { Path } from '../../../../yaml/value';
import type { Flag } from '../../../programs/flag-refusals';
import { renderTarget } from '../../render/detect';
import { refusedFlags } from '../../render/kubelet/refused-flags';
import { apiServerFlag } from '../control-plane';
import { flagProblems } from '../flag-problems';

const master = ['kubernetes', 'master'];

/** The formula's own flags whose values no key's type vouches for. */
const keyedFlags: readonly [name: string, path: Path][] = [
  ['authorization-mode', [...master, 'auth', 'mode']],
  ['service-node-port-range', [...master, 'apiserver', 'node_port_range']],
];

export default {
  id: 'refused-api-server-flag',
  severity: 'error',
  explanation:
    'The API server exits on a flag that its version lacks, on a value that it cannot read, and on enable-admission-plugins beside the formula’s admission-control. Our lists for 1.11 to 1.14 may be incomplete, so there an unknown name is a warning unless it is plainly a slip.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      apiserver:\n        daemon_opts:\n          audit-log-max-age: 7',

  *checkSettings(node) {
    if (!node.isOn([...master, 'enabled'])) return;
    const extra = entriesOf(node.value([...master, 'apiserver', 'daemon_opts']));
    const flags = [
      ...keyedFlags.filter(([, path]) => node.isOn(path)),
      ...extra.map(([name]) => [name, apiServerFlag(name)] as const),
    ].map(([name, path]): Flag => ({ name, path, value: pythonStr(node.value(path) ?? null) }));
    const { minor } = renderTarget(node.pillar).version;
    const refusals = refusedFlags('kube-apiserver', [{ name: 'admission-control' }, ...flags], minor);
    const own = refusals.filter(({ flag }) => flag.path);
    yield* flagProblems(node, own, 'The API server will not start.');
  },
} satisfies Rule;
