import { formats } from '../../../spec/formats';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview, PreviewError } from '../../../spec/preview';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { checkContainerd, criPlugin } from './containerd-refusals';
import { pauseImage } from './images';
import { mirrorOf } from './mirrors';
import { jsonFile, lineFrom, nodeFile, tomlFile } from './node-file';
import { nodePaths } from './paths';
import { asText, entriesIn, entryName, isGiven, itemsIn, matching, Reading } from './reading';
import { type Members, unlessEmpty, withGiven } from './tree';

interface Registry {
  readonly host: string;
  readonly key: PillarKey;
  readonly mirrors: PillarKey[];
  readonly isInsecure: boolean;
}

export function usesDocker(reading: Reading): boolean {
  return reading.is('kubeadm:runtime:name', 'docker');
}

export function runtimeName(reading: Reading): 'docker' | 'containerd' {
  return usesDocker(reading) ? 'docker' : 'containerd';
}

export function criSocket(reading: Reading): PillarKey {
  const socket = usesDocker(reading) ? 'cri-dockerd.sock' : 'containerd/containerd.sock';
  return reading.key('kubeadm:runtime:name').withValue(`unix:///run/${socket}`);
}

function registriesOf(reading: Reading): Registry[] {
  return entriesIn(reading.key('kubeadm:runtime:registries')).map(([, key]) => ({
    // It becomes a folder's name.
    host: entryName(key, /^\w[\w.-]*(:\d+)?$/),
    key,
    mirrors: itemsIn(key.at('mirrors')).map((each) =>
      matching(
        asText(each),
        /^https?:\/\/[\w.[\]:-]+(\/[\w./-]*)?$/,
        'a URL such as https://mirror.example.org, without a password',
      ),
    ),
    isInsecure: key.optional('insecure').isTrue(),
  }));
}

function authorityFiles(folder: string, reading: Reading, registries: readonly Registry[]): Preview[] {
  return registries.flatMap(({ host, key }) => {
    const ca = key.at('ca');
    if (!isGiven(ca)) return [];
    if (formats.certificates(ca.text().trimEnd())) ca.fail('must hold certificates as PEM, and nothing else');
    return nodeFile(`${folder}/${host}/ca.crt`, 'plaintext', reading, [lineFrom(ca, ca.text().trim())]);
  });
}

const hostsFolder = '/etc/containerd/certs.d';

function trustOf(url: string, all: readonly Registry[]): Members {
  const known = all.find((each) => each.host === url.split('/')[2]);
  return {
    ca:
      known && isGiven(known.key.at('ca'))
        ? known.key.at('ca').withValue(`${hostsFolder}/${known.host}/ca.crt`)
        : undefined,
    skip_verify: known?.isInsecure ? known.key.at('insecure') : undefined,
  };
}

function askedHost(url: PillarKey, all: readonly Registry[]): Members {
  return { capabilities: url.withValue(['pull', 'resolve']), ...trustOf(url.text(), all) };
}

/** The mirror of every registry. Its path is a project there, which the registry's API has after /v2. */
function siteMirror(reading: Reading, all: readonly Registry[], host?: string): Members {
  const url = mirrorOf(reading, 'images');
  const [scheme, , server, ...project] = url?.text().split('/') ?? [];
  if (!url || server === host) return {};
  if (project.length === 0) return { [url.text()]: askedHost(url, all) };
  const api = `${scheme}//${server}/v2/${project.join('/')}`;
  return { [api]: { ...askedHost(url, all), override_path: url.withValue(true) } };
}

function hostsFile(
  reading: Reading,
  { host, key, mirrors, isInsecure }: Registry,
  all: readonly Registry[],
): Preview {
  const server = host === 'docker.io' ? 'registry-1.docker.io' : host;
  const asked = (urls: PillarKey[]): Members =>
    Object.fromEntries(urls.map((url) => [url.text(), askedHost(url, all)]));
  return tomlFile(`${hostsFolder}/${host}/hosts.toml`, reading, {
    server: key.withValue(`${isInsecure ? 'http' : 'https'}://${server}`),
    ...(isInsecure ? {} : trustOf(`https://${host}`, all)),
    host: unlessEmpty({
      ...asked(mirrors),
      ...siteMirror(reading, all, host),
      // An insecure registry is tried with TLS first, and then without.
      ...asked(isInsecure ? [key.at('insecure').withValue(`https://${server}`)] : []),
    }),
  });
}

function dataFolder(reading: Reading): PillarKey {
  return matching(
    reading.key('kubeadm:runtime:dataFolder'),
    /^\/\P{Cc}+$/u,
    'a full path, such as /data/containers',
  );
}

function ociRuntime(reading: Reading): PillarKey {
  return matching(
    reading.key('kubeadm:runtime:ociRuntime'),
    /^\/\P{Cc}+$/u,
    'a full path, such as /usr/bin/crun',
  );
}

function renderContainerd(reading: Reading): Preview[] {
  checkContainerd(reading.key('kubeadm:runtime:containerd'));
  const registries = registriesOf(reading);
  const host = unlessEmpty(siteMirror(reading, registries));
  const cri = {
    sandbox_image: pauseImage(reading),
    containerd: {
      runtimes: {
        runc: {
          runtime_type: 'io.containerd.runc.v2',
          options: { BinaryName: ociRuntime(reading), SystemdCgroup: true },
        },
      },
    },
    registry: { config_path: hostsFolder },
  };
  const ours = { version: 2, root: dataFolder(reading), plugins: { [criPlugin]: cri } };
  return [
    tomlFile(nodePaths.containerd, reading, withGiven(ours, reading.key('kubeadm:runtime:containerd'))),
    ...registries.map((registry) => hostsFile(reading, registry, registries)),
    ...(host ? [tomlFile(`${hostsFolder}/_default/hosts.toml`, reading, { host })] : []),
    ...authorityFiles(hostsFolder, reading, registries),
  ];
}

/** cri-dockerd comes as a bare program. */
function criDockerdUnit(reading: Reading): Preview {
  return nodeFile('/etc/systemd/system/cri-docker.service', 'plaintext', reading, [
    '[Unit]',
    'Description=Lets the kubelet use Docker Engine',
    'Requires=docker.service',
    'After=docker.service',
    '',
    '[Service]',
    'Type=notify',
    `ExecStart=/usr/local/bin/cri-dockerd --container-runtime-endpoint ${criSocket(reading).text()} --network-plugin cni --pod-infra-container-image ${pauseImage(reading).text()}`,
    'Restart=always',
    'RestartSec=2',
    '',
    '[Install]',
    'WantedBy=multi-user.target',
  ]);
}

export function daemonOptions(reading: Reading, registries = registriesOf(reading)): Members {
  const given = reading.key('kubeadm:runtime:docker');
  const driver = textOf(dig(given.value, 'log-driver')) ?? 'json-file';
  // The kubelet does not rotate Docker's logs, so Docker is given the kubelet's limits.
  const limit = (name: string, usual: string): PillarKey => {
    const key = reading.key(`kubeadm:kubelet:${name}`);
    return key.withValue(isGiven(key) ? key.text().replace(/i$/, '').toLowerCase() : usual);
  };
  const program = ociRuntime(reading);
  const ours = {
    'exec-opts': ['native.cgroupdriver=systemd'],
    'data-root': dataFolder(reading),
    ...(isGiven(program) && {
      'default-runtime': program.withValue('custom'),
      runtimes: { custom: { path: program } },
    }),
    'log-driver': 'json-file',
    'log-opts': !['json-file', 'local'].includes(driver)
      ? undefined
      : {
          'max-size': limit('containerLogMaxSize', '10m'),
          'max-file': limit('containerLogMaxFiles', '5'),
        },
    'registry-mirrors': unlessEmpty(registries.flatMap(({ mirrors }) => mirrors)),
    'insecure-registries': unlessEmpty(
      registries.flatMap(({ host, key, isInsecure }) =>
        isInsecure ? key.at('insecure').withValue(host) : [],
      ),
    ),
    // Pods need neither Docker's own bridge nor its rules, which would drop forwarded traffic.
    bridge: 'none',
    iptables: false,
    ip6tables: false,
  };
  return withGiven(ours, given);
}

function renderDocker(reading: Reading): Preview[] {
  const registries = registriesOf(reading);
  for (const { host, key, mirrors } of registries) {
    if (host !== 'docker.io' && mirrors.length > 0)
      key.at('mirrors').fail('is set, and Docker Engine has mirrors only for docker.io');
  }
  mirrorOf(reading, 'images')?.fail('needs containerd, since Docker Engine has mirrors only for docker.io');
  return [
    jsonFile(nodePaths.docker, reading, daemonOptions(reading, registries)),
    criDockerdUnit(reading),
    ...authorityFiles('/etc/docker/certs.d', reading, registries),
  ];
}

export function renderRuntime(reading: Reading): Preview[] {
  return usesDocker(reading) ? renderDocker(reading) : renderContainerd(reading);
}

export function runtimeErrors(pillar: Value): PreviewError[] {
  const reading = new Reading(pillar);
  renderRuntime(reading);
  return reading.errors;
}
