import {
  address,
  cidr,
  closed,
  flag,
  integer,
  type Keys,
  type KeyType,
  list,
  mapping,
  named,
  secret,
  text,
} from '../../../spec/key';
import { dockerdKeys, type DockerVersions } from '../../programs/dockerd/dockerd-refusals';

/** Those of the Ubuntu releases that the formulas run on. */
export const anyDocker: DockerVersions = [112, 2300];

const keyTypes: Readonly<Record<string, KeyType>> = {
  bool: 'boolean',
  int: 'integer',
  list: 'list',
  map: 'mapping',
};

/** For the options that need no words of their own. */
const everyOption: Keys = Object.fromEntries(
  [...dockerdKeys(anyDocker)]
    .filter(([, type]) => type !== 'ignored')
    .map(([name, type]) => [
      name,
      { type: keyTypes[type.replace(/ .*/, '')] ?? 'text', help: 'An option of the Docker daemon.' },
    ]),
);

export const dockerHostKeys = closed('The Docker daemon.', {
  enabled: flag('Installs and runs Docker.', { default: false }),
  pkgs: list('The packages to install, each with an optional =version.', text('A package.'), {
    label: 'Package',
    section: 'Daemon',
  }),
  service: text('The name of Docker’s service.', { default: 'docker' }),
  options: mapping('The contents of /etc/docker/daemon.json.', {
    hasOwnRules: true,
    children: {
      ...everyOption,
      bip: cidr('The address of the docker0 bridge with its prefix, such as 172.31.255.1/24.', {
        label: 'Bridge address (bip)',
        section: 'Daemon',
        format: 'hostInSubnet',
      }),
      bridge: text('The same as dockerd’s --bridge.', { namesDevice: {} }),
      'fixed-cidr': cidr('The part of the bridge’s range that containers take addresses from.'),
      'storage-driver': text('How image layers are stored, such as overlay2.', {
        label: 'Storage driver',
        section: 'Daemon',
        suggestions: ['overlay2', 'overlay', 'aufs', 'devicemapper', 'btrfs', 'zfs'],
      }),
      'storage-opts': list('Options of the storage driver, each as name=value.'),
      'log-driver': text('Where the output of containers goes, such as json-file or journald.', {
        label: 'Log driver',
        section: 'Logging',
        suggestions: ['json-file', 'journald', 'syslog', 'fluentd', 'gelf', 'none'],
      }),
      'log-opts': mapping('Options of the log driver, such as max-size for json-file.', {
        label: 'Log options',
        section: 'Logging',
        noun: 'log option',
        format: 'jsonText',
      }),
      'log-level': text('How much the daemon logs.'),
      'registry-mirrors': list(
        'Registries to try before Docker Hub, each as a URL.',
        text('A mirror’s URL.'),
        {
          label: 'Registry mirrors',
          section: 'Registries',
          noun: 'mirror',
          format: 'mirror',
        },
      ),
      'insecure-registries': list(
        'Registries to use without checking TLS, in place of insecure_registries.',
        text('A host, with its port.'),
      ),
      'exec-opts': list(
        'Options of the runtime, such as native.cgroupdriver=systemd, which the kubelet’s cgroup-driver must match.',
      ),
      'data-root': text('The folder that holds images and containers.'),
      dns: list('The nameservers of containers.', address('A nameserver.')),
      'dns-search': list('The search domains of containers.'),
      mtu: integer('The MTU of the bridge. The formula cannot write a number here.'),
      iptables: flag('Lets Docker add firewall rules.'),
      ipv6: flag('Gives containers IPv6 addresses.'),
      'ip-forward': flag('Lets Docker turn on IP forwarding.'),
      'ip-masq': flag('Hides the addresses of containers behind the node’s.'),
      icc: flag('Lets containers on the bridge reach each other.'),
      'live-restore': flag('Keeps containers running while the daemon restarts.'),
      'userland-proxy': flag('Forwards published ports through a helper process.'),
      'selinux-enabled': flag('Labels containers for SELinux.'),
      debug: flag('Makes the daemon log everything.'),
      experimental: flag('Turns on Docker’s experimental features.'),
    },
  }),
  insecure_registries: list(
    'Registries to use without checking TLS, each as a host and port.',
    text('A host, with its port.'),
    { label: 'Insecure registries', section: 'Registries', noun: 'registry', format: 'registry' },
  ),
  experimental: flag('Turns on Docker’s experimental features, unless options says otherwise.'),
  proxy: closed('The proxy through which Docker pulls images.', {
    enabled: flag('Pulls images through a proxy.', { default: false }),
    http: text('The proxy for HTTP.'),
    https: text('The proxy for HTTPS.'),
    no_proxy: list('Hosts to reach directly.'),
  }),
  registry: named(
    'Registries to sign in to.',
    closed('A registry.', {
      address: text('The registry’s address. Docker Hub when unset.'),
      user: text('The user to sign in as.'),
      password: secret('That user’s password.'),
      system_user: text('The account on the node that signs in.', { default: 'root' }),
    }),
  ),
});
