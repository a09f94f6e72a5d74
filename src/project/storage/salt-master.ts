import type { Inventory } from '../../reclass/inventory';
import type { ResolvedNode } from '../../reclass/resolved-node';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { classesOf, classMappingPath } from './class-mapping';
import { clusterFolder, roleClasses } from '../class-names';
import { declarationsPath, type NodeContent, nodeNameOf } from './declarations';
import { MasterInputs } from './master-inputs';
import { printNodeFile } from '../node-file';

export interface SaltMaster {
  readonly name: string;
  /** Right in all that the cluster's nodes rest on. The rest may be from before later edits. */
  readonly pillar: Value;
  readonly inputs: MasterInputs;
  /** What its file would say, where the repository has none. */
  readonly madeUp?: NodeContent;
  /** Even its address is made up. */
  readonly isExample?: boolean;
}

const exampleAddress = '192.0.2.10';
const masterClass = /^[ \t]*-[ \t]+system\.(salt\.master|reclass\.storage\.salt)\b/m;

/** `infra.config`, or else the class of the cluster that brings in the Salt master. */
function masterClassOf(inventory: Inventory, cluster: string): string | undefined {
  const usual = `cluster.${cluster}.${roleClasses.master}`;
  if (inventory.classFile(usual)) return usual;
  const folder = clusterFolder(cluster);
  for (const [file, text] of inventory.files) {
    const name = file.startsWith(folder) && masterClass.test(text) && inventory.classNameOf(file);
    if (name) return name;
  }
  return undefined;
}

/** Whether it neither declares nor registers a node, even through a class that is taken as empty. */
function isAlone({ parameters, mergeOrder }: ResolvedNode): boolean {
  return (
    dig(parameters, ...declarationsPath) === undefined &&
    entriesOf(dig(parameters, ...classMappingPath)).every(
      ([, rule]) => classesOf(rule, new Map()).length === 0,
    ) &&
    !mergeOrder.some((file) => file.startsWith('classes/system/reclass/storage/system/'))
  );
}

/** The Salt master of a repository that has no file for it. */
function makeUpMaster(inventory: Inventory, cluster: string): SaltMaster | undefined {
  const own = masterClassOf(inventory, cluster);
  if (own === undefined) return undefined;
  const resolve = (content: NodeContent): ResolvedNode =>
    inventory.resolveText(nodeNameOf(content), printNodeFile(content));
  const fallback = {
    hostname: 'cfg01',
    domain: `${cluster.replaceAll('_', '-')}.local`,
    classes: [own],
    params: new Map(),
  };
  const bare = resolve(fallback);
  const param = (name: string): string | undefined => {
    const text = textOf(dig(bare.parameters, '_param', name));
    return text && /^[\w.-]+$/.test(text) ? text : undefined;
  };
  const control = `cluster.${cluster}.${roleClasses.control}`;
  const isAllInOne =
    !own.endsWith(roleClasses.master) && isAlone(bare) && inventory.classFile(control) !== undefined;
  // A Salt master's own file gives these, where the cluster does not.
  const usual = {
    cluster_name: cluster,
    linux_system_codename: 'xenial',
    reclass_data_revision: 'master',
    ...(isAllInOne && { single_address: exampleAddress }),
  };
  const madeUp = {
    hostname: param('infra_config_hostname') ?? fallback.hostname,
    domain: param('cluster_domain') ?? fallback.domain,
    classes: isAllInOne ? [own, control] : [own],
    params: new Map(
      Object.entries(usual).filter(([name]) => dig(bare.parameters, '_param', name) === undefined),
    ),
  };
  // The declarations may refer to what that file gives.
  const { parameters: pillar, mergeOrder } = madeUp.params.size > 0 || isAllInOne ? resolve(madeUp) : bare;
  return {
    name: nodeNameOf(madeUp),
    pillar,
    madeUp,
    isExample: madeUp.params.has('single_address'),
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
