import { fromPlain } from '../../../yaml/plain';
import { printYaml } from '../../../yaml/print';
import type { Variables } from './host-variables';

export interface Host {
  readonly name: string;
  readonly variables: Variables;
}

/** What every host of a group has alike is said once. */
function groupOf(hosts: readonly Host[]): object {
  const isShared = ([name, value]: [string, unknown]): boolean => {
    const text = JSON.stringify(value);
    return hosts.length > 1 && hosts.every(({ variables }) => JSON.stringify(variables[name]) === text);
  };
  const vars = Object.fromEntries(Object.entries(hosts[0]?.variables ?? {}).filter(isShared));
  const ownOf = ({ variables }: Host): object =>
    new Map(Object.entries(variables).filter(([name]) => !(name in vars)));
  return { hosts: new Map(hosts.map((host) => [host.name, ownOf(host)])), vars };
}

const filledByPlaybooks = { joined: {}, joining: {}, changing: {}, leaving: {}, answering: {} };

/** The first of `control` is the one that starts the cluster. */
export function inventoryText(
  cluster: Variables,
  control: readonly Host[],
  compute: readonly Host[],
): string {
  const all = {
    vars: cluster,
    children: { control: groupOf(control), compute: groupOf(compute), ...filledByPlaybooks },
  };
  return `---\n# Written from the model. Change the model, and export it again.\n${printYaml(fromPlain({ all }), { indent: 2, listIndent: 2 })}`;
}
