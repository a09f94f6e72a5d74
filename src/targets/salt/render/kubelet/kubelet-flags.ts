import type { FormulaRevision, PreviewError, RenderOptions } from '../../../../spec/preview';
import type { Value } from '../../../../yaml/value';
import { renderTarget, type RenderTarget } from '../detect';
import { isRoleActive, readRoles, type RoleName } from '../kubernetes/roles';
import type { KubeletFlag } from './flag';
import {
  basics,
  cloudProvider,
  cniBinDir,
  cniPlugin,
  containerd,
  criProxy,
  extraFlags,
  fixed,
  type FlagGroup,
  frequency,
  identity,
  kubeconfig,
  masterCniPlugin,
  masterTaint,
  pauseImage,
  pluginByEngine,
  roleLabel,
  swapAndGates,
} from './flag-groups';

export interface KubeletFlags extends RenderTarget {
  /** The role whose keys the revision reads on this node. */
  readonly role: RoleName;
  /** In the file's order. A flag whose key is missing has no meaningful value. */
  readonly flags: readonly KubeletFlag[];
  readonly errors: readonly PreviewError[];
}

export const virtletLabel = 'extraRuntime=virtlet';

// prettier-ignore
const layouts: Record<FormulaRevision, Record<RoleName, FlagGroup[]>> = {
  '2017.09': {
    master: [basics, cniBinDir, identity, roleLabel, masterTaint, cloudProvider],
    pool: [
      fixed('require-kubeconfig'), kubeconfig, basics, cniBinDir, identity, roleLabel, masterTaint,
      pluginByEngine, frequency, cloudProvider, criProxy,
    ],
  },
  '2018.02': {
    master: [basics, cniBinDir, identity, roleLabel, swapAndGates, masterTaint, cloudProvider],
    pool: [
      kubeconfig, basics, identity, swapAndGates, roleLabel, masterTaint, pluginByEngine, frequency,
      cloudProvider, criProxy,
    ],
  },
  '2018.11': {
    master: [
      kubeconfig, basics, identity, roleLabel, pauseImage, masterCniPlugin, swapAndGates, masterTaint,
      cloudProvider, containerd,
    ],
    pool: [
      kubeconfig, basics, identity, pauseImage, swapAndGates, roleLabel,
      fixed('node-labels', virtletLabel), cniPlugin, frequency, cloudProvider, criProxy, containerd,
    ],
  },
};

/** The flags that the formula gives this node's kubelet, or undefined where it runs none. */
export function kubeletFlags(pillar: Value, options?: RenderOptions): KubeletFlags | undefined {
  const target = renderTarget(pillar, options);
  const roles = readRoles(pillar, target.formula);
  const { common, master, pool } = roles;
  if (![master, pool].map(isRoleActive).includes(true)) return undefined;

  const usesMaster = target.formula === '2018.11' ? master.isSet : !pool.isSet;
  const role = usesMaster ? 'master' : 'pool';
  const source = { ...roles, ...target, role: roles[role] };
  // Without it the formula installs no kubelet and leaves the file alone.
  common.at('hyperkube').required();
  const flags = [...layouts[target.formula][role], extraFlags].flatMap((group) => group(source));
  return { ...target, role, flags, errors: common.errors };
}
