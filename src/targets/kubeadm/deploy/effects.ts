import { fromPlain } from '../../../yaml/plain';
import type { Value } from '../../../yaml/value';
import { type Effect, type EffectRow, shellWord, type TargetEffects } from '../../effects';
import { clusterAddOns } from '../charts/cluster-add-ons';
import { firstPillar } from '../charts/cluster-nodes';
import { clusterConfiguration } from '../render/cluster-config';
import { mirrorOf } from '../render/mirrors';
import { isGiven, Reading } from '../render/reading';
import { isControl } from '../render/registration';
import { valueOfTree } from '../render/tree';
import { type FixedSetting, fixedSettings } from './fixed-settings';
import { hostVariables } from './host-variables';
import { playbookCommand } from './jobs';

const restarts = (program: string): string => `${program} restarts, on one control node at a time.`;

/** What the playbooks do. The keys are those of `settingsOf` and `givenToCluster`. */
const rows: readonly EffectRow[] = [
  {
    file: /^\/etc\/netplan\//,
    text: 'The network reloads. A node that this cuts off goes back to its old settings.',
    level: 'caution',
  },
  {
    file: /^\/var\/lib\/kubelet\/|\/patches\/kubelet|\/kubelet\.service\.d\//,
    key: /^node:kubeletExtraArgs/,
    text: 'The kubelet restarts. Its pods keep running.',
  },
  {
    file: /^\/etc\/containerd\/config\.toml$|\/containerd\.service\.d\//,
    text: 'containerd restarts. Its containers keep running.',
  },
  {
    file: /^\/etc\/containerd\/certs\.d\//,
    text: 'The next pull of an image follows the new registry settings.',
  },
  {
    file: /^\/etc\/docker\/daemon\.json$|\/docker\.service\.d\//,
    text: 'Docker restarts, and its containers too unless live-restore is on.',
    level: 'caution',
  },
  { file: /\/cri-docker/, text: 'cri-dockerd restarts.' },
  {
    file: /^\/etc\/cluster-model\/.*env$/,
    key: /^inventory:node_proxy_login/,
    text: 'The container runtime and the kubelet restart, to follow the proxy’s settings.',
  },
  {
    file: /^\/usr\/local\/share\/ca-certificates\//,
    text: 'The authorities that the machine trusts change, and the container runtime restarts.',
  },
  { file: /\/apiserver\/authentication\.yaml$/, text: 'The API server follows the new sign-in settings.' },
  { file: /^\/etc\/haproxy\//, text: 'HAProxy reloads.' },
  { file: /^\/etc\/keepalived\//, text: 'keepalived reloads, and the virtual address may move.' },
  { file: /^\/etc\/sysctl\.d\//, text: 'The kernel’s parameters are set anew.' },
  { file: /^\/etc\/modules-load\.d\//, text: 'The listed kernel modules are loaded. None is unloaded.' },
  { file: /^\/etc\/systemd\/timesyncd/, text: 'The time service restarts.' },
  { file: /^\/etc\/ssh\//, text: 'Who may log in by SSH changes.' },
  { file: /^\/etc\/hosts$/, text: 'The machine resolves names by the new /etc/hosts at once.' },
  { file: /^\/etc\/apt\//, text: 'apt uses the new settings from its next run.' },
  {
    file: /^\/etc\/kubernetes\/kubeadm(-join)?\.yaml$/,
    text: 'kubeadm’s configuration on the node is written anew.',
    isLastResort: true,
  },
  {
    file: /^\/etc\/kubernetes\/apiserver\/(?!authentication\.yaml)/,
    key: /^ClusterConfiguration:apiServer:extra/,
    text: restarts('The API server'),
  },
  { key: /^ClusterConfiguration:controllerManager/, text: restarts('The controller manager') },
  { key: /^ClusterConfiguration:scheduler/, text: restarts('The scheduler') },
  { key: /^ClusterConfiguration:etcd:local:(extra|image)/, text: restarts('etcd'), level: 'caution' },
  {
    key: /^ClusterConfiguration:(apiServer:certSANs|etcd:local:\w+CertSANs|controlPlaneEndpoint|networking:(serviceSubnet|dnsDomain))/,
    text: 'Certificates must be made again.',
    level: 'caution',
  },
  {
    key: /^ClusterConfiguration:kubernetesVersion$/,
    text: 'Each node is drained and upgraded in turn.',
    level: 'caution',
    steps: ['upgrade'],
  },
  { key: /^ClusterConfiguration:/, text: 'The cluster’s configuration changes.', isLastResort: true },
  { key: /^KubeProxyConfiguration/, text: 'kube-proxy restarts on every node.' },
  {
    key: /^(node:taints|inventory:node_labels)/,
    text: 'The node’s labels or taints change, with no restart.',
  },
  { key: /^inventory:node_packages/, text: 'The listed packages are installed. None is removed.' },
  { key: /^inventory:node_registry_logins/, text: 'The kubelet’s logins to registries change.' },
  { key: /^inventory:(ansible|ssh)_/, text: 'Ansible reaches the machine in another way.' },
  { key: /^inventory:/, text: 'What the playbook knows of the machine changes.', isLastResort: true },
  {
    file: /^charts\/[^/]+\/values\.yaml$/,
    key: /^(charts:|chartMirror$)/,
    text: 'Helm installs or upgrades each changed chart, which may restart its pods. One that has left the model stays.',
  },
  {
    file: /^manifests\/sign-in\.yaml$/,
    text: 'What the groups may do changes. A role that has left the model is taken away.',
  },
  {
    file: /^manifests\/bgp\.yaml$/,
    text: 'The changed BGP sessions start anew, and pods may be out of reach meanwhile.',
    level: 'caution',
  },
  {
    file: /^(manifests\/(?!(sign-in|bgp)\.yaml)|charts\/namespaces\.yaml$)/,
    text: 'The changed manifests are applied. An object that has left the model stays.',
  },
];

const remedies = {
  cluster: 'on a running cluster',
  node: 'while it is in the cluster: remove it, and let it join again',
};

function fixedChanges(of: FixedSetting['of'], ...pillars: [Value, Value]): Effect[] {
  return fixedSettings.flatMap(({ id, label, read, ...setting }) => {
    if (setting.of !== of) return [];
    const [old, now] = pillars.map((pillar) => read(new Reading(pillar)));
    if (old === now || (id === 'engine' && old === '')) return [];
    return {
      text: `${label} cannot change ${remedies[of]} (${old || 'none'} → ${now || 'none'}).`,
      level: 'refused',
    };
  });
}

function given(reading: Reading, name: string): Value | undefined {
  const key = reading.key(name);
  return isGiven(key) ? valueOfTree(key) : undefined;
}

const isNode = (pillar: Value): boolean => isGiven(new Reading(pillar).key('kubeadm:node:role'));
const bystander: EffectRow = { text: 'The node has no role, so the playbook leaves it alone.' };
export const kubeadmEffects: TargetEffects = {
  rows,
  otherFile: (path) => ({ text: `The playbook brings ${path} up to date.` }),
  otherSetting: (key) => ({ text: `The playbook applies ${key}.` }),
  added: ({ parameters }) =>
    isNode(parameters) ? { text: 'The node is set up, and joins the cluster.' } : bystander,
  removed: ({ parameters }) =>
    isNode(parameters)
      ? { text: 'The node is drained, and leaves the cluster.', level: 'caution', steps: ['remove'] }
      : bystander,
  renamed: { text: 'The machine gets a new name in the model. To Kubernetes it is the same node.' },
  settingsOf({ name, parameters }) {
    if (!isNode(parameters)) return null;
    const reading = new Reading(parameters);
    return fromPlain({
      inventory: hostVariables(name, reading, []),
      node: {
        taints: given(reading, 'kubeadm:node:taints'),
        kubeletExtraArgs: given(reading, 'kubeadm:node:kubeletExtraArgs'),
      },
      // Only the first has it in a file, and each makes its static pods from it.
      ClusterConfiguration: isControl(reading) ? valueOfTree(clusterConfiguration(reading)) : undefined,
    });
  },
  givenToCluster(project) {
    const { files, releases } = clusterAddOns(project);
    const reading = new Reading(firstPillar(project));
    return {
      files: [...files.values()].map((file) => file()),
      settings: fromPlain({
        charts: Object.fromEntries(releases.map(({ name, ...source }) => [name, source])),
        chartMirror: mirrorOf(reading, 'charts')?.text(),
        KubeProxyConfiguration: given(reading, 'kubeadm:proxy'),
      }),
    };
  },
  ofNode: (before, after) => (isNode(before) ? fixedChanges('node', before, after) : []),
  ofCluster(before, after) {
    const [old, now] = [firstPillar(before), firstPillar(after)];
    return old === null || now === null ? [] : fixedChanges('cluster', old, now);
  },
  commands(nodes, steps) {
    const leaving = nodes.filter((node) => node.steps.includes('remove'));
    const isUpgrade = [...steps, ...nodes.flatMap((node) => node.steps)].includes('upgrade');
    return [
      ...leaving.map(({ name }) => playbookCommand('remove', '-e', shellWord(`node=${name}`))),
      '# Export the new model into this deployment folder, and then:',
      ...(isUpgrade ? [playbookCommand('upgrade')] : []),
      playbookCommand('site'),
    ];
  },
};
