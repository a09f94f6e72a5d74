import type { PillarKey } from '../../../spec/pillar-key';
import { Float, isList, isMapping, type Value } from '../../../yaml/value';
import { entriesIn, isGiven } from './reading';
import fields from './containerd-fields.json';

interface Table {
  readonly [name: string]: Table | string | undefined;
}

export const criPlugin = 'io.containerd.grpc.v1.cri';

const types: Readonly<Record<string, readonly [string, (value: Value | undefined) => boolean]>> = {
  text: ['a text', (value) => typeof value === 'string'],
  list: ['a list', isList],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  integer: ['a whole number', (value) => typeof value === 'number'],
  number: ['a number with a point', (value) => value instanceof Float],
};

function checkTypes(key: PillarKey, table: Table): void {
  for (const [name, member] of entriesIn(key)) {
    // Every runtime has the keys of runc.
    const field =
      key.path.at(-1) === 'runtimes' ? table.runc : Object.hasOwn(table, name) ? table[name] : undefined;
    const [what, fits] = (typeof field === 'string' && types[field]) || [];
    if (typeof field === 'object') checkTypes(member, field);
    else if (what && !fits?.(member.value)) member.expected(what);
  }
}

/** Reports the further keys of config.toml with which containerd would not start, or not serve a kubelet. */
export function checkContainerd(given: PillarKey): void {
  checkTypes(given, fields);
  const refuse = (key: PillarKey, isBad: boolean, why: string): void => {
    if (isGiven(key) && isBad) key.fail(why);
  };
  const [version, disabled, cri] = [
    given.at('version'),
    given.at('disabled_plugins'),
    given.at('plugins', criPlugin),
  ];
  refuse(version, version.value !== 2, 'must be 2, as the rest of the file is');
  for (const item of isList(disabled.value) ? disabled.items() : []) {
    refuse(item, item.value === criPlugin, 'turns off what the kubelet talks to');
    refuse(item, item.text().split('.').length < 4, `is not a plugin’s full name, such as ${criPlugin}`);
  }
  for (const [name, plugin] of isMapping(given.at('plugins').value) ? given.at('plugins').entries() : [])
    refuse(plugin, name.split('.').length < 4, `is not a plugin’s full name, such as ${criPlugin}`);
  refuse(
    cri.at('registry', 'mirrors'),
    true,
    'keeps the CRI plugin from loading beside config_path; mirrors go under kubeadm:runtime:registries',
  );
}
