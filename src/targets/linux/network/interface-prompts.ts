import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { type Input, optionsOf, type Prompt } from '../../../spec/input';
import { type Setting, settingAt } from '../../../spec/setting';
import { vlanParent } from '../read-interfaces';
import { inPlace, interfaceKeys, interfaceRow, sharedInterfaces } from './host-interface';
import { networkReferences } from './network-references';

// What is asked about an interface, in the dialog that adds it and in its fields alike.

/** The field of a row under an interface. An address may be chosen from the networks' parameters. */
export function rowSetting(project: Project, scope: Scope, entry: string, key: string): Setting {
  const setting = {
    ...settingAt(project.target.keys, interfaceKeys(scope, entry, key)),
    ...inPlace,
    id: key,
    hasDefault: false,
  };
  const suffix = key.endsWith('6') ? '6' : '';
  const fact = (['address', 'netmask', 'gateway'] as const).find((each) => each + suffix === key);
  if (setting.input.kind !== 'text' || !fact) return setting;
  const addressHelp =
    scope.kind === 'node'
      ? 'The node’s address on a network, or a typed one.'
      : 'Each node’s own address on a network. A typed one is the same on all of them.';
  return {
    ...setting,
    help: key === 'address' ? addressHelp : setting.help,
    input: { ...setting.input, references: networkReferences(project, scope, fact, [suffix]) },
  };
}

/** These say what an interface is called and built on, which takes several keys. */
export function stackPrompts(
  project: Project,
  scope: Scope,
  self?: string,
): Record<'name' | 'bond' | 'bridge' | 'parent' | 'tag', Prompt> {
  const free = sharedInterfaces(project, scope)
    .filter(({ name, type }) => name !== self && type !== 'slave' && !interfaceRow(project, name)?.ownedBy)
    .map(({ name }) => name);
  // A VLAN's parent is read from its name without the numbers, so it cannot be another VLAN.
  const parents = free.filter((name) => vlanParent(name) === name);
  const prompt = (id: string, label: string, input: Input, help: string): Prompt => ({
    id,
    label,
    input,
    help,
  });
  const members = (noun: string): Input => ({ kind: 'list', noun, format: 'interface', suggestions: free });
  const moves = 'An address on one of them moves here, with its routes.';
  return {
    name: prompt('name', 'Device name', { kind: 'text', format: 'interface' }, 'Its name on the node.'),
    bond: prompt('members', 'NICs', members('NIC'), moves),
    bridge: prompt('members', 'Ports', members('port'), moves),
    parent: prompt(
      'parent',
      'Parent',
      { kind: 'choice', choices: optionsOf(...parents) },
      'The device that carries the tagged traffic.',
    ),
    tag: prompt('tag', 'VLAN id', { kind: 'integer', min: 1, max: 4094 }, 'The tag on the wire.'),
  };
}
