import { saltParts } from '../../../../engines/salt-parts';
import { isAtLeast, versionText } from '../../../../spec/kubernetes-version';
import type { PillarKey } from '../../../../spec/pillar-key';
import type { FormulaRevision, PreviewError, RenderOptions } from '../../../../spec/preview';
import type { Value } from '../../../../yaml/value';
import { renderTarget, type RenderTarget } from '../detect';
import { isRoleActive, readRoles, type RoleName, type Roles } from '../kubernetes/roles';
import { flagBecause, flagFrom, type KubeletFlag } from './flag';

interface FlagSource extends Roles, RenderTarget {
  /** `master` or `pool`: the one whose keys the revision reads on this node. */
  readonly role: PillarKey;
}

/** A run of flags that the revisions write together. */
type FlagGroup = (source: FlagSource) => KubeletFlag[];

function fixed(name: string, value?: string): FlagGroup {
  return () => [{ name, value }];
}

const kubeconfig = fixed('kubeconfig', '/etc/kubernetes/kubelet.kubeconfig');

const basics: FlagGroup = ({ role, common }) => {
  const domain = common.at('addons', 'dns', 'domain');
  return [
    { name: 'pod-manifest-path', value: '/etc/kubernetes/manifests' },
    flagFrom('address', role.at('kubelet', 'address')),
    flagFrom('allow-privileged', role.at('kubelet', 'allow_privileged')),
    flagFrom('cluster_dns', common.at('addons', 'dns', 'server')),
    flagBecause('cluster_domain', domain.text().replaceAll('_', '-'), domain),
  ];
};

const cniBinDir: FlagGroup = ({ role }) => [
  flagFrom('cni-bin-dir', role.at('apiserver').optional('cni_bin_dir', '/opt/cni/bin')),
];

const identity: FlagGroup = ({ role }) => [
  flagFrom('hostname-override', role.at('host', 'name')),
  flagFrom('v', role.optional('verbosity', 2)),
];

const pauseImage: FlagGroup = ({ common }) => {
  const image = common.at('hyperkube', 'pause_image');
  return image.isSet ? [flagFrom('pod-infra-container-image', image)] : [];
};

const swapAndGates: FlagGroup = (source) => {
  if (!reaches(source, 8)) return [];
  const virtlet = virtletSwitch(source);
  return [
    flagFrom('fail-swap-on', source.role.at('kubelet', 'fail_on_swap')),
    ...(virtlet.isTrue() ? [flagBecause('feature-gates', 'MountPropagation=true', virtlet)] : []),
  ];
};

const roleLabel: FlagGroup = ({ master }) => [
  { name: 'node-labels', value: `node-role.kubernetes.io/${master.isSet ? 'master' : 'node'}=true` },
];

const masterTaint: FlagGroup = ({ master }) => {
  if (!master.isSet) return [];
  // The formula's default is the text "false", which is true to Python.
  const unschedulable = master.optional('unschedulable', 'false');
  const taint = 'node-role.kubernetes.io/master=:NoSchedule';
  return unschedulable.isTrue() ? [flagBecause('register-with-taints', taint, unschedulable)] : [];
};

const cniPlugin: FlagGroup = (source) => [{ name: 'network-plugin', value: 'cni' }, ...cniBinDir(source)];

const masterCniPlugin: FlagGroup = (source) => {
  const network = source.master.section('network');
  const lacksCni = [...saltParts].some(
    ([family, part]) =>
      part.controlLacksCni && network.enables(family) && part.controlLacksCni(source.master),
  );
  return lacksCni ? [] : cniPlugin(source);
};

const pluginByEngine: FlagGroup = (source) => {
  const engine = source.pool.at('network', 'engine');
  const part = saltParts.get(engine.text());
  const plugin = flagBecause('network-plugin', 'cni', engine);
  const folder = flagBecause('network-plugin-dir', '/etc/cni/net.d', engine);
  const usesCni = part && !part.withoutCniOn?.includes(source.formula);
  if (source.formula === '2017.09') return usesCni ? [plugin, folder] : [];
  return usesCni ? [plugin, ...cniBinDir(source)] : [folder];
};

const frequency: FlagGroup = ({ role }) => [
  flagFrom('file-check-frequency', role.at('kubelet', 'frequency')),
];

const cloudProvider: FlagGroup = ({ common }) => {
  if (!common.enables('cloudprovider')) return [];
  const provider = common.at('cloudprovider', 'provider');
  const config = flagBecause('cloud-config', '/etc/kubernetes/cloud-config.conf', provider);
  return [flagFrom('cloud-provider', provider), ...(provider.value === 'openstack' ? [config] : [])];
};

const criProxy: FlagGroup = (source) => {
  if (!virtletSwitch(source).isTrue()) return [];
  const scheme = source.formula !== '2017.09' && reaches(source, 7) ? 'unix://' : '';
  const socket = `${scheme}/var/run/criproxy.sock`;
  return Object.entries({
    'container-runtime': 'remote',
    'container-runtime-endpoint': socket,
    'image-service-endpoint': socket,
    'enable-controller-attach-detach': 'false',
  }).map(([name, fallback]) => flagFrom(name, source.role.optional(name, fallback)));
};

const containerd: FlagGroup = (source) => {
  const { common, role, master } = source;
  if (!common.enables('containerd')) return [];
  if (role !== master && virtletSwitch(source).isTrue()) return [];
  // On a compute node the formula takes the runtime's socket from the image service's key.
  const endpoint = role === master ? 'container-runtime-endpoint' : 'image-service-endpoint';
  return [
    flagFrom('container-runtime', role.optional('container-runtime', 'remote')),
    flagFrom('container-runtime-endpoint', role.optional(endpoint, 'unix:///run/containerd/containerd.sock')),
  ];
};

const extraFlags: FlagGroup = ({ role }) =>
  role
    .section('kubelet')
    .section('daemon_opts')
    .entries()
    .map(([name, key]) => flagFrom(name, key));

function virtletSwitch({ common }: FlagSource): PillarKey {
  return common.at('addons').section('virtlet').optional('enabled');
}

/** 2018.02 compares versions as decimals, so that 1.10 comes before 1.8. */
function reaches({ formula, version }: FlagSource, minor: number): boolean {
  if (formula === '2018.02') return Number(versionText(version)) >= Number(`1.${minor}`);
  return isAtLeast(version, minor);
}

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
  const source = { common, master, pool, role: roles[role], ...target };
  // Without it the formula installs no kubelet and leaves the file alone.
  common.at('hyperkube').required();
  const flags: KubeletFlag[] = [];
  for (const group of [...layouts[target.formula][role], extraFlags])
    for (const flag of group(source)) flags.push(flag);
  return { role, flags, errors: common.errors, ...target };
}
