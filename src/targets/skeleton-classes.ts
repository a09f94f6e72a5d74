import { paramReference } from '../edit/sources';
import { formatCidr, netmaskOf } from '../net/subnet';
import { clusterFolder } from '../project/class-names';
import { baseNetwork, networkParam, suffixOf } from '../project/network-names';
import { editYaml, type YamlEdit } from '../yaml/edit';
import type { Value } from '../yaml/value';
import type { AddressPlan } from './address-plan';
import { offsets } from './cluster-options';

/** A file of the cluster's folder, and an edit to it. */
export type FileEdit = readonly [file: string, edit: YamlEdit];

/** `key` is a pillar path, joined by colons. */
export function setKey(file: string, key: string, value: Value): FileEdit {
  return [file, { set: ['parameters', ...key.split(':')], value }];
}

export function setParam(file: string, name: string, value: Value): FileEdit {
  return setKey(file, `_param:${name}`, value);
}

export function removeParam(file: string, name: string): FileEdit {
  return [file, { remove: ['parameters', '_param', name], withComment: true }];
}

/** States the plan's networks in `infra/init.yml`, whose template has a control and a deploy network. */
export function networkEdits(plan: AddressPlan): FileEdit[] {
  const file = 'infra/init.yml';
  const stated = plan.networks.flatMap(([name, subnet]) => {
    const facts = {
      subnet: formatCidr(subnet),
      netmask: netmaskOf(subnet),
      gateway: plan.take(subnet, offsets.gateway),
    };
    // The template lacks the IPv6 side, whose lines go behind the first family's.
    const order = [
      networkParam(baseNetwork(name), 'gateway'),
      ...Object.keys(facts).map((fact) => networkParam(name, fact)),
    ];
    return Object.entries(facts).map(([fact, value], index): FileEdit => [
      file,
      {
        set: ['parameters', '_param', networkParam(name, fact)],
        value,
        after: suffixOf(name) ? order[index] : undefined,
      },
    ]);
  });
  if (plan.networks.some(([name]) => name === 'deploy')) return stated;
  const alias = {
    set: ['parameters', '_param', 'deploy_address'],
    value: paramReference('single_address'),
    after: networkParam(plan.networks.at(-1)?.[0] ?? 'control', 'gateway'),
    comment: 'Nodes are provisioned over it too.',
  };
  const removed = ['subnet', 'netmask', 'gateway'].map((key) => removeParam(file, `deploy_network_${key}`));
  return [...stated, ...removed, [file, alias]];
}

export function withClusterName(template: string, name: string): string {
  return template.replaceAll('CLUSTER', name);
}

/** A cluster's classes, from the templates in a target's `./skeleton/`. */
export function skeletonClasses(
  templates: Readonly<Record<string, string>>,
  name: string,
  edits: readonly FileEdit[],
): [string, string][] {
  return Object.entries(templates).map(([path, template]) => {
    const file = path.slice('./skeleton/'.length);
    const own = edits.flatMap(([edited, edit]) => (edited === file ? [edit] : []));
    return [clusterFolder(name) + file, editYaml(withClusterName(template, name), own)];
  });
}
