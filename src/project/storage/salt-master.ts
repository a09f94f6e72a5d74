import type { Inventory } from '../../reclass/inventory';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { Target } from '../../spec/target';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { clusterFolder, roleClasses } from '../class-names';
import { fullNameOf, type NodeContent, printNodeFile } from '../node-file';
import { classesOf, classMappingPath } from './class-mapping';
import { declarationsPath } from './declarations';
import { MasterInputs } from './master-inputs';

export interface SaltMaster {
  readonly name: string;
  /** Right in all that the cluster's nodes rest on. The rest may be from before later edits. */
  readonly pillar: Value;
  readonly inputs: MasterInputs;
  /** Those that it runs reclass with. */
  readonly options: string | undefined;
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

type Found = Pick<SaltMaster, 'name' | 'madeUp' | 'isExample'> &
  Pick<ResolvedNode, 'parameters' | 'mergeOrder'>;

/** The Salt master of a repository that has no file for it. */
function makeUpMaster(inventory: Inventory, cluster: string): Found | undefined {
  const own = masterClassOf(inventory, cluster);
  if (own === undefined) return undefined;
  const resolve = (content: NodeContent): ResolvedNode =>
    inventory.resolveText(fullNameOf(content), printNodeFile(content));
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
  const { parameters, mergeOrder } = madeUp.params.size > 0 || isAllInOne ? resolve(madeUp) : bare;
  return {
    name: fullNameOf(madeUp),
    parameters,
    madeUp,
    isExample: madeUp.params.has('single_address'),
    mergeOrder: mergeOrder.slice(0, -1),
  };
}

/** `onFile` is its name, where it has a file. `known` is from a model with the same paths. */
export function readMaster(
  inventory: Inventory,
  { reclassOptions }: Target,
  cluster: string | undefined,
  onFile: string | undefined,
  known?: SaltMaster,
): SaltMaster | undefined {
  const isSameNode = onFile === undefined ? known?.madeUp : known?.name === onFile;
  if (isSameNode && known?.inputs.holdFor(inventory.files)) return known;
  const madeUp = onFile === undefined && cluster !== undefined ? makeUpMaster(inventory, cluster) : undefined;
  const found: Found | undefined = onFile === undefined ? madeUp : inventory.resolve(onFile);
  if (!found) return undefined;
  const { files } = inventory;
  return {
    name: found.name,
    madeUp: found.madeUp,
    isExample: found.isExample,
    pillar: found.parameters,
    inputs: new MasterInputs(files, found.mergeOrder, reclassOptions?.path),
    options: reclassOptions?.read(dig(found.parameters, ...reclassOptions.path), files),
  };
}
