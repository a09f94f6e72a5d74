import type { Rule } from '../../../../findings/rule';
import { keyName, listed, shown } from '../../../../findings/wording';
import { byIdentity } from '../../../../spec/by-identity';
import { isUnresolved } from '../../../../spec/sourced';
import { entriesOf } from '../../../../yaml/plain';
import { isList, type Path, type Value } from '../../../../yaml/value';
import { isSecretValue } from '../../../../yaml/written-secrets';

interface Destination {
  readonly keys: RegExp;
  readonly breaks: RegExp;
  readonly file: string;
}

export const breaksShell = /["`\\\n\r]|\$[({\w]/;
const json = /["\\\n\r\t]/;

/** The formulas escape nothing, so what is safe depends on the file that a value is written into. */
const destinations: Destination[] = [
  { keys: /^docker:host:(options|insecure_registries):/, breaks: json, file: 'daemon.json' },
  {
    keys: /^docker:host:registry:.*:(user|password|address)$/,
    breaks: /[\s'"`\\$;&|<>()]/,
    file: 'the docker login command',
  },
  { keys: /^docker:host:proxy:/, breaks: /["\n\r]/, file: 'Docker’s service file' },
  { keys: /^etcd:server:(token|members:\d+:name)$/, breaks: breaksShell, file: '/etc/default/etcd' },
  { keys: /^etcd:server:setup:.*:value$/, breaks: /'/, file: 'the quotes of Salt’s state' },
  {
    keys: /^kubernetes:\w+:(token:\w+|admin:\w+)$/,
    breaks: /[",\n\r]/,
    file: 'the API server’s list of users',
  },
  { keys: /^kubernetes:\w+:network:(\w+:)?log_level$/, breaks: json, file: 'the CNI file' },
  { keys: /^kubernetes:.*image$/, breaks: /[\s'"`\\$;&|<>()]/, file: 'the commands that use the image' },
  {
    keys: /^kubernetes:.*:(daemon_opts:.*|cni_bin_dir|cloudprovider:provider|auth:mode|[\w-]*(runtime|endpoint))$/,
    breaks: breaksShell,
    file: 'DAEMON_ARGS',
  },
  {
    keys: /^linux:network:(interface|resolv):/,
    breaks: /[\n\r](?!$)/,
    file: 'its line of the network files',
  },
];

const anyBreak = /[\s'"`\\$;&|<>(),]/;

type Suspect = [text: string, below: Path, isKey: boolean];

/** The keys and texts under a value that could break some file. */
const suspectsIn: (value: Value) => Suspect[] = byIdentity((value) => {
  if (typeof value === 'string') return anyBreak.test(value) ? [[value, [], false]] : [];
  const found: Suspect[] = [];
  for (const [step, item] of isList(value) ? value.entries() : entriesOf(value)) {
    if (typeof step === 'string' && anyBreak.test(step)) found.push([step, [step], true]);
    for (const [text, below, isKey] of suspectsIn(item)) found.push([text, [step, ...below], isKey]);
  }
  return found;
});

export default {
  id: 'unsafe-value',
  severity: 'error',
  explanation:
    'The formulas paste values into shell and JSON files without escaping them. A quote, a backslash, a line break or $(…) then breaks the file, or runs as a command.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        daemon_opts:\n          node-labels: rack="a"',

  *checkSettings(node) {
    const roots = [
      ['kubernetes'],
      ['docker', 'host'],
      ['etcd', 'server'],
      node.spec.interfacesPath,
      ['linux', 'network', 'resolv'],
    ];
    for (const root of roots) {
      for (const [text, below, isAboutKey] of suspectsIn(node.value(root) ?? null)) {
        if (node.resolved.faults.length > 0 && isUnresolved(text)) continue;
        const path = [...root, ...below];
        const destination = destinations.find(({ keys }) => keys.test(keyName(path)));
        const [culprit] = destination?.breaks.exec(text) ?? [];
        if (!destination || culprit === undefined) continue;
        const isSecret = isSecretValue(path, text);
        const value = isAboutKey || isSecret ? '' : ` (${shown(text)})`;
        const character = isSecret
          ? `a character such as ${listed(
              [...'"\'`\\$,'].filter((each) => destination.breaks.test(`${each}a`)),
              'or',
              6,
            )}`
          : /[\n\r]/.test(culprit)
            ? 'a line break'
            : /\s/.test(culprit)
              ? 'white space'
              : culprit.charAt(0);
        yield {
          message: `${keyName(path).replace(/\s/g, ' ')}${value} holds ${character}, which the formula does not escape, so it breaks out of ${destination.file}.`,
          path,
          isAboutKey,
          part: (piece) => destination.breaks.test(piece),
        };
      }
    }
  },
} satisfies Rule;
