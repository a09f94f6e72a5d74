import { address, anything, cidr, closed, flag, list, named, open, secret, text, type Keys } from './key';

const rarerOptions: Keys = Object.fromEntries(
  `api-cors-header authorization-plugins bridge cgroup-parent cluster-advertise cluster-store
  cluster-store-opts containerd default-address-pools default-gateway default-gateway-v6 default-runtime
  default-shm-size default-ulimits dns-opts exec-root features fixed-cidr-v6 graph group hosts init
  init-path ip ip6tables labels max-concurrent-downloads max-concurrent-uploads metrics-addr
  no-new-privileges oom-score-adjust pidfile raw-logs runtimes seccomp-profile shutdown-timeout tls
  tlscacert tlscert tlskey tlsverify userland-proxy-path userns-remap`
    .split(/\s+/)
    .map((name) => [name, anything(`The same as dockerd’s --${name}.`)]),
);

export const dockerHostKeys = closed('The Docker daemon.', {
  enabled: flag('Installs and runs Docker.', { default: false }),
  pkgs: list('The packages to install, each with an optional =version.', text('A package.')),
  service: text('The name of Docker’s service.', { default: 'docker' }),
  options: open('The contents of /etc/docker/daemon.json.', {
    ...rarerOptions,
    bip: cidr('The address of the docker0 bridge with its prefix, such as 172.31.255.1/24.'),
    'fixed-cidr': cidr('The part of the bridge’s range that containers take addresses from.'),
    'storage-driver': text('How image layers are stored, such as overlay2.'),
    'storage-opts': list('Options of the storage driver, each as name=value.'),
    'log-driver': text('Where the output of containers goes, such as json-file or journald.'),
    'log-opts': open('Options of the log driver, such as max-size.'),
    'log-level': text('How much the daemon logs.'),
    'registry-mirrors': list('Registries to try before Docker Hub, each as a URL.', text('A mirror’s URL.')),
    'insecure-registries': list('Registries to use without checking TLS.', text('A host, with its port.')),
    'exec-opts': list('Options of the runtime, such as native.cgroupdriver=systemd.'),
    'data-root': text('The folder that holds images and containers.'),
    dns: list('The nameservers of containers.', address('A nameserver.')),
    'dns-search': list('The search domains of containers.'),
    mtu: anything('The MTU of the bridge. The formula cannot write a number here.'),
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
  }),
  insecure_registries: list(
    'Registries to use without checking TLS, unless options names some.',
    text('A host, with its port.'),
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
