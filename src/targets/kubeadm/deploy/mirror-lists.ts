import { walk } from '../../../edit/sources';
import { kubeadmParts } from '../../../engines/kubeadm-parts';
import type { Project } from '../../../project/project';
import { runsKubelet } from '../../../spec/cluster-node';
import type { Preview } from '../../../spec/preview';
import { parseYaml } from '../../../yaml/parse';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { bundledAddOns } from '../charts/bundled-add-ons';
import { chartPath, manifestPath } from '../charts/chart-entries';
import { firstPillar } from '../charts/cluster-nodes';
import { readReleases, releaseNames } from '../charts/releases';
import { packageSites } from '../keys/firewall-keys';
import { holdsVirtualAddress, runsHaproxy } from '../render/balancer';
import { kubeadmImages } from '../render/images';
import { nodeFile } from '../render/node-file';
import { itemsIn, Reading } from '../render/reading';
import { usesDocker } from '../render/runtime';
import settingsText from './playbook/settings.yml?raw';

type Lister = (first: Reading, nodes: () => Reading[]) => string[];

const setting = (name: string): string => textOf(dig(parseYaml(settingsText).value, name)) ?? '';

/** We know the images of a chart only at the version that we bundle, and with our own values. */
function chartImages(reading: Reading): string[] {
  const names = releaseNames(reading.pillar);
  return readReleases(reading)
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, chart, version }) => {
      const known = kubeadmParts.get(name) ?? bundledAddOns.get(name);
      const images = known?.source.chart === chart && known.source.version === version ? known.images : [];
      const hasValues = entriesOf(dig(reading.pillar, ...chartPath(name, 'values'))).length > 0;
      const command = `helm template ${chart}-${version}.tgz --values charts/${name}/values.yaml`;
      return images.length > 0 && !hasValues
        ? images
        : [...images, `# Also those that this prints: ${command}`];
    });
}

function manifestImages({ pillar }: Reading): string[] {
  const images: string[] = [];
  walk(dig(pillar, ...manifestPath()), [], (value, path) => {
    if (typeof value === 'string' && /containers:\d+:image$/i.test(path.join(':'))) images.push(value);
    return true;
  });
  return images;
}

const packages: Lister = (first, nodes) => {
  const version = first.key('kubeadm:cluster:kubernetesVersion').text().replace(/^v/, '');
  const all = nodes();
  const ifAny = (needs: (node: Reading) => boolean, ...names: string[]): string[] =>
    all.some(needs) ? names : [];
  const listed = (node: Reading, name: string): string[] =>
    itemsIn(node.key(`kubeadm:machine:${name}`)).map((key) => key.text());
  const docker = setting('docker_version');
  return [
    `# From ${packageSites.kubernetes}/core:/stable:/v${version.replace(/\.\d+$/, '')}/deb, with its Release.key`,
    ...['kubeadm', 'kubelet', 'kubectl'].map((name) => `${name}=${version}-*`),
    'cri-tools',
    'kubernetes-cni',
    `# From ${packageSites.docker}/linux/DISTRIBUTION, with its gpg`,
    `containerd.io=${setting('containerd_version')}-*`,
    ...ifAny(usesDocker, `docker-ce=${docker}-*`, `docker-ce-cli=${docker}-*`),
    '# From the distribution, as are the packages that all of these depend on',
    'netplan.io',
    'systemd-resolved',
    'gpg',
    'procps',
    ...ifAny(runsHaproxy, 'haproxy'),
    ...ifAny(holdsVirtualAddress, 'keepalived'),
    ...ifAny((node) => listed(node, 'timeServers').length > 0, 'systemd-timesyncd'),
    ...all.flatMap((node) => listed(node, 'packages')),
  ];
};

const downloads: Lister = (first, nodes) =>
  [
    ...(releaseNames(first.pillar).length > 0 ? ['helm_url'] : []),
    ...(nodes().some(usesDocker) ? ['cri_dockerd_url'] : []),
  ].flatMap((name) => ['amd64', 'arm64'].map((each) => setting(name).replace('{{ architecture }}', each)));

const listers: Readonly<Record<string, Lister>> = {
  images: (first) => [...kubeadmImages(first), ...chartImages(first), ...manifestImages(first)],
  packages,
  charts: (first) =>
    readReleases(first).map(({ repository, chart, version }) => `${repository} ${chart} ${version}`),
  downloads,
};

/** All that a deployment fetches, by its public name: `mirror/images.txt` and the like, one item to a line. */
export function mirrorLists(project: Project): [path: string, file: () => Preview][] {
  const nodes = (): Reading[] =>
    project.nodes.filter(runsKubelet).map(({ name }) => new Reading(project.resolve(name).parameters));
  return Object.entries(listers).map(([name, list]) => {
    const path = `mirror/${name}.txt`;
    return [
      path,
      () => {
        const first = new Reading(firstPillar(project));
        return nodeFile(path, 'plaintext', first, [...new Set(list(first, nodes))]);
      },
    ];
  });
}
