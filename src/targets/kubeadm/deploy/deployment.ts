import { Refusal } from '../../../edit/outcome';
import { hostAndPort, usualSpelling } from '../../../net/address';
import type { Project } from '../../../project/project';
import type { Files } from '../../../reclass/files';
import type { ClusterNode } from '../../../spec/cluster-node';
import type { Deployment } from '../../deployment';
import { adminEndpoint, endpointHost } from '../render/endpoint';
import { nodePaths } from '../render/paths';
import { isGiven, Reading, wordOf } from '../render/reading';
import { startsCluster } from '../render/registration';
import { addOnsOf, secretFaults } from './add-ons';
import { fixedLabels, fixedValues } from './fixed-settings';
import { hostOrAddress, hostVariables, plainClusterName, plainName, type Variables } from './host-variables';
import { type Host, inventoryText } from './inventory';
import { withJobs } from './jobs';

const playbook = import.meta.glob<string>('./playbook/**/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const mostFaultsShown = 10;

interface Machine extends Host {
  readonly node: ClusterNode;
  readonly reading: Reading;
  readonly files: Files;
}

function refuse(faults: readonly string[]): void {
  const distinct = [...new Set(faults)];
  const more = distinct.length - mostFaultsShown;
  if (distinct.length > 0)
    throw new Refusal(
      [...distinct.slice(0, mostFaultsShown), ...(more > 0 ? [`… and ${more} more.`] : [])].join('\n'),
    );
}

function machineOf(project: Project, node: ClusterNode): Machine {
  const { parameters } = project.resolve(node.name);
  const previews = project.render(parameters).filter(({ path }) => path !== nodePaths.kubelet);
  const reading = new Reading(parameters);
  reading.errors.push(...previews.flatMap(({ errors }) => errors));
  const files = new Map(previews.map(({ path, text = '' }) => [path, text]));
  return {
    name: node.name,
    node,
    reading,
    files,
    variables: hostVariables(node.name, reading, [...files.keys()]),
  };
}

function faultsOf({ name, node, reading }: Machine): string[] {
  const messages = reading.errors.map(({ message }) => message);
  if (!plainName.test(name))
    messages.push('Ansible needs a node’s name to be of letters, digits, dots and dashes.');
  return messages.map((message) => `${node.file}: ${message}`);
}

function twins(machines: readonly Machine[], variable: string, noun: string): string[] {
  const firsts = new Map(machines.toReversed().map((each) => [each.variables[variable], each.name]));
  return machines.flatMap(({ name, node, variables }) => {
    const first = firsts.get(variables[variable]);
    return first === name ? [] : `${node.file}: It has the same ${noun} as ${first}.`;
  });
}

function clusterVariables(reading: Reading): Variables {
  const version = wordOf(reading.key('kubeadm:cluster:kubernetesVersion'), /^v?\d+\.\d+\.\d+$/);
  const address = usualSpelling(wordOf(endpointHost(reading), hostOrAddress));
  const admins = adminEndpoint(reading);
  const pki = reading.key('kubeadm:cluster:certificatesDir');
  return {
    ansible_pipelining: true,
    ansible_python_interpreter: '/usr/bin/python3',
    cluster_name: plainClusterName(reading.key('kubeadm:cluster:clusterName').value),
    kubernetes_version: version.replace(/^v/, ''),
    kubernetes_pki: isGiven(pki) ? wordOf(pki, /^\/[\w./-]+$/) : '/etc/kubernetes/pki',
    api_address: address,
    api_endpoint: hostAndPort(address, wordOf(reading.key('kubeadm:endpoint:port'), /^\d+$/)),
    admin_endpoint: hostAndPort(wordOf(admins.host, hostOrAddress), admins.port.text()),
    etcd_is_local: !isGiven(reading.key('kubeadm:cluster:etcd:external')),
    cluster_fixed: fixedValues(reading, 'cluster'),
    fixed_labels: fixedLabels,
  };
}

/** The folder from which Ansible deploys the cluster. */
export function* kubeadmDeployment(project: Project): ReturnType<Deployment> {
  const machines: Machine[] = [];
  const unresolved: string[] = [];
  for (const [done, node] of project.nodes.entries()) {
    const { faults } = project.resolve(node.name);
    unresolved.push(...faults.map(({ file, line, message }) => `${file}:${line}: ${message}`));
    if (unresolved.length === 0 && project.specOf(node).role !== 'other')
      machines.push(machineOf(project, node));
    yield { done, total: project.nodes.length };
  }
  refuse(unresolved);

  const first = machines.find(({ reading }) => startsCluster(reading));
  if (!first)
    throw new Refusal(
      'No node starts the cluster: the first of kubeadm:endpoint:members must be a control node’s hostname.',
    );
  refuse(secretFaults(project, first.name));
  const addOns = addOnsOf(project, first.reading);
  const cluster = { ...clusterVariables(first.reading), ...addOns.variables };
  refuse(machines.flatMap(faultsOf));
  refuse([...twins(machines, 'node_name', 'hostname'), ...twins(machines, 'node_address', 'address')]);

  const others = (role: string): Machine[] =>
    machines.filter((each) => each !== first && each.reading.is('kubeadm:node:role', role));
  return new Map([
    ...Object.entries(playbook).map(([path, text]) => [path.replace('./playbook/', ''), text] as const),
    ['README.md', withJobs(playbook['./playbook/README.md'] ?? '', String(cluster.cluster_name))],
    ['inventory.yml', inventoryText(cluster, [first, ...others('control')], others('compute'))],
    ['.gitignore', '/kubeconfig\n'],
    ...addOns.files,
    ...machines.flatMap(({ name, files }) =>
      [...files].map(([path, text]) => [`nodes/${name}${path}`, text] as const),
    ),
  ]);
}
