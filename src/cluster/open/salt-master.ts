import type { Inventory } from '../../reclass/inventory';
import { textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { roleClasses } from './class-names';
import { type NodeContent, nodeNameOf } from './declarations';
import { MasterInputs } from './master-inputs';
import { printNodeFile } from './node-file';

export interface SaltMaster {
  readonly name: string;
  /** Right in all that the cluster's nodes rest on. The rest may be from before later edits. */
  readonly pillar: Value;
  readonly inputs: MasterInputs;
  /** What its file would say, where the repository has none. */
  readonly madeUp?: NodeContent;
}

/** The node that `infra.config` is for. */
function makeUpMaster(inventory: Inventory, cluster: string): SaltMaster | undefined {
  const classes = [`cluster.${cluster}.${roleClasses.master}`];
  if (!classes.every((name) => inventory.classFile(name))) return undefined;
  const fallback = { hostname: 'cfg01', domain: `${cluster}.local`, classes, params: new Map() };
  const { parameters: pillar, mergeOrder } = inventory.resolveText(
    nodeNameOf(fallback),
    printNodeFile(fallback),
  );
  const param = (name: string): string | undefined => {
    const text = textOf(dig(pillar, '_param', name));
    return text && /^[\w.-]+$/.test(text) ? text : undefined;
  };
  // A Salt master's own file gives these, where the cluster does not.
  const usual = Object.entries({ linux_system_codename: 'xenial', reclass_data_revision: 'master' });
  const madeUp = {
    hostname: param('infra_config_hostname') ?? fallback.hostname,
    domain: param('cluster_domain') ?? fallback.domain,
    classes,
    params: new Map(usual.filter(([name]) => dig(pillar, '_param', name) === undefined)),
  };
  return {
    name: nodeNameOf(madeUp),
    pillar,
    madeUp,
    inputs: new MasterInputs(inventory.files, mergeOrder.slice(0, -1)),
  };
}

/** `onFile` is its name, where it has a file. `known` is from a model with the same paths. */
export function readMaster(
  inventory: Inventory,
  cluster: string | undefined,
  onFile: string | undefined,
  known?: SaltMaster,
): SaltMaster | undefined {
  const isSameNode = onFile === undefined ? known?.madeUp : known?.name === onFile;
  if (isSameNode && known?.inputs.holdFor(inventory.files)) return known;
  if (onFile === undefined) return cluster === undefined ? undefined : makeUpMaster(inventory, cluster);
  const { parameters: pillar, mergeOrder } = inventory.resolve(onFile);
  return { name: onFile, pillar, inputs: new MasterInputs(inventory.files, mergeOrder) };
}
