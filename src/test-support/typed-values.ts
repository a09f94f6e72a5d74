/** For each format, texts that pass it. */
const texts = {
  address: (n) => `172.20.1.${n}`,
  ipv6Address: (n) => `fd00:20::${n}`,
  mac: (n) => `52:54:00:12:34:${n}`,
  netmask: (n) => ['255.255.0.0', '255.255.254.0', '255.255.252.0'][n % 3],
  subnet: (n) => (n % 2 ? `172.21.${n}.0/24` : `10.${n + 100}.0.0/16`),
  hostInSubnet: (n) => `172.30.${n}.1/24`,
  hostname: (n) => `name${n}`,
  domain: (n) => `other${n}.example`,
  interface: (n) => `eth${n}`,
  version: (n) => `v1.11.${n}`,
  repository: (n) => `mirror${n}.example/k8s`,
  image: (n) => `mirror.example/team/name:v${n}`,
  registry: (n) => `mirror${n}.example:5000`,
  url: (n) => `https://service${n}.example/v3`,
  mirror: (n) => `https://mirror${n}.example`,
  baseUrl: (n) => `https://mirror${n}.example/k8s`,
  chartRepository: (n) => `oci://mirror${n}.example/charts`,
  proxy: (n) => `http://proxy${n}.example:3128`,
  directHost: (n) => `inside${n}.example`,
  aptSource: (n) => `deb https://mirror${n}.example/ubuntu noble main`,
  issuer: (n) => `https://id${n}.example`,
  claim: (n) => `claim${n}`,
  namePrefix: (n) => `id${n}:`,
  group: (n) => `team${n}`,
  role: (n) => `role${n}`,
  package: (n) => `docker-ce=18.${n}`,
  resolverOption: (n) => `ndots:${n}`,
  command: (n) => `echo "\${IFACE}" # <i>${n}`,
  qualifiedName: (n) => `domain:project:${n % 2 ? 'network:' : ''}name${n}`,
  checksum: (n) => `md5=${String(n).padStart(32, '0')}`,
  name: (n) => `name_${n}`,
  user: (n) => `user${n}`,
  account: (n) => `robot$${n}`,
  variable: (n) => `password_${n}`,
  host: (n) => `host${n}.example`,
  jumpHosts: (n) => `admin@gate${n}.example:2222`,
  certificateName: (n) => `*.api${n}.example`,
  folder: (n) => `/srv/data${n}`,
  publicKey: (n) => `ssh-ed25519 AAAA${n} <i>\${x} # ${n}`,
  certificates: (n) => `-----BEGIN CERTIFICATE-----\nMIIB${n}\n-----END CERTIFICATE-----`,
  duration: (n) => `${n}s`,
  cpu: (n) => `${n}0m`,
  size: (n) => `${n}Mi`,
  sizeOrPercent: (n) => `${n}Mi`,
  countOrPercent: (n) => `${n}%`,
  label: (n) => `rack${n % 4}=r${n}`,
  taint: (n) => `team${n % 4}=t${n}:NoSchedule`,
};

const pairs = {
  flags: (n) => ({ key: ['sync-frequency', 'runtime-request-timeout'][n % 2], value: `${n}s` }),
  kubelet: (n) => ({ key: ['syncFrequency', 'authentication.webhook.cacheTTL'][n % 2], value: `${n}s` }),
  'machine:sysctl': (n) => ({ key: ['vm.swappiness', 'fs.file-max'][n % 2], value: String(n) }),
  'runtime:cri': (n) => ({
    key: ['max_concurrent_downloads', 'stats_collect_period'][n % 2],
    value: String(n),
  }),
  'runtime:containerd': (n) => ({ key: ['oom_score', 'debug.uid'][n % 2], value: String(n) }),
  'runtime:docker': (n) => ({
    key: ['max-concurrent-downloads', 'shutdown-timeout'][n % 2],
    value: String(n),
  }),
  options: (n) => ({ key: ['data-root', 'exec-root'][n % 2], value: `/srv/<i>\${x}${n}` }),
  'log-opts': (n) => ({ key: ['tag', 'labels', 'max-size'][n % 3], value: `${n}m` }),
};

/** Something else that a user might put in a field. `nearby` are addresses that the model has. */
export function anotherValue({ id, input, value, optional }, random, nearby) {
  const n = 20 + random.below(60);
  const text = (texts[input.format] ?? ((number) => `<i>\${x}${number}`))(n);
  if (input.kind === 'switch') return !value;
  if (input.kind === 'list' || input.kind === 'pairs') {
    const item =
      input.kind === 'list'
        ? text
        : /extraArgs$/i.test(id)
          ? { key: 'v', value: String(n % 10) }
          : pairs[id](n);
    const nameOf = (each) => each.key ?? each.split('=')[0];
    const kept = random.chance(0.3) ? value.toSpliced(random.below(value.length), 1) : value;
    const others = kept.filter((each) => nameOf(each) !== nameOf(item));
    return kept.length < value.length && random.chance(0.5) ? kept : [...others, item];
  }
  if (optional && value !== '' && random.chance(0.2)) return '';
  // Many addresses are refused outside their network.
  if (input.format === 'address' && random.chance(0.8))
    return (/^[\d.]+$/.test(value) ? value : random.pick(nearby)).replace(/\d+$/, String(n + 100));
  if (input.kind === 'integer') return String(input.min + random.below(input.max - input.min + 1));
  if (input.kind === 'choice') return random.pick(input.choices).value;
  if (input.references?.length && random.chance(0.5))
    return { reference: random.pick(input.references).value };
  return input.suggestions?.length && random.chance(0.7) ? random.pick(input.suggestions) : text;
}
