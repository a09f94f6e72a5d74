import { nearest } from '../../../findings/nearest';
import { suggesting } from '../../../findings/wording';
import { parseRange } from '../../../grammar/hosts';
import { contains } from '../../../net/subnet';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig, isList, type Mapping, type Path } from '../../../yaml/value';
import { driverTakes, logDrivers, neededByDriver } from './log-drivers';

/** The options that take part, the one to blame first, and why dockerd refuses them together. */
export type Conflict = readonly [paths: readonly Path[], message: string];

const storageDrivers = ['overlay2', 'overlay', 'aufs', 'devicemapper', 'btrfs', 'zfs', 'vfs', 'overlayfs'];

function* logConflicts(options: Mapping): Iterable<Conflict> {
  const driver = textOf(options.get('log-driver')) ?? 'json-file';
  const names = entriesOf(options.get('log-opts')).map(([name]) => name);
  for (const name of names.filter((each) => !driverTakes(driver, each)))
    yield [[['log-opts', name], ['log-driver']], `The log driver ${driver} has no option ${name}.`];
  const missing = neededByDriver.get(driver)?.filter((name) => !names.includes(name)) ?? [];
  if (missing.length > 0)
    yield [[['log-driver']], `The log driver ${driver} needs ${missing.join(' and ')} in log-opts.`];
  if (names.includes('max-buffer-size') && dig(options, 'log-opts', 'mode') !== 'non-blocking')
    yield [[['log-opts', 'max-buffer-size']], 'The log option max-buffer-size needs mode: non-blocking.'];
}

function* bridgeConflicts(options: Mapping, newest: number): Iterable<Conflict> {
  const text = (name: string): string => textOf(options.get(name)) ?? '';
  const [bip, fixed] = [parseRange(text('bip')), parseRange(text('fixed-cidr'))];
  const gateway = parseRange(`${text('default-gateway')}/32`);
  if (bip && fixed && !(contains(bip, fixed.first) && fixed.prefix >= bip.prefix))
    yield [[['fixed-cidr'], ['bip']], `fixed-cidr ${text('fixed-cidr')} is not inside bip ${text('bip')}.`];
  if (bip && gateway && !contains(bip, gateway.first))
    yield [
      [['default-gateway'], ['bip']],
      `default-gateway ${text('default-gateway')} is not inside bip ${text('bip')}.`,
    ];
  if (options.get('icc') === false && options.get('iptables') === false)
    yield [[['icc'], ['iptables']], 'icc cannot be false while iptables is.'];
  const hasBridge = text('bridge') !== 'none';
  if (options.get('ipv6') === true && hasBridge && !text('fixed-cidr-v6') && newest > 112 && newest < 2700)
    yield [[['ipv6']], 'Before Docker 27, ipv6 needs fixed-cidr-v6.'];
}

/** What dockerd, in a version up to `newest`, refuses of options that it would take one by one. */
export function* optionConflicts(options: Mapping, newest: number): Iterable<Conflict> {
  const text = (name: string): string => textOf(options.get(name)) ?? '';
  for (const [name, other] of [
    ['bip', 'bridge'],
    ['bip6', 'bridge'],
    ['graph', 'data-root'],
  ] as const) {
    if (text(name) && text(other))
      yield [[[name], [other]], `${name} cannot be set beside ${other} (${text(other)}).`];
  }
  yield* bridgeConflicts(options, newest);
  yield* logConflicts(options);
  // Any other name may be that of a plug-in.
  for (const [name, known] of [
    ['log-driver', logDrivers],
    ['storage-driver', storageDrivers],
  ] as const) {
    const near = !known.includes(text(name)) && nearest(text(name), known);
    if (near) yield [[[name]], `Docker has no ${name} ${text(name)}${suggesting(near.name)}`];
  }
  if (options.has('hosts'))
    yield [[['hosts']], 'hosts cannot be set beside the -H that Docker’s packaged service passes.'];
  const execOptions = options.get('exec-opts');
  const usesSystemd = isList(execOptions) && execOptions.includes('native.cgroupdriver=systemd');
  if (usesSystemd && !/^$|.\.slice$/.test(text('cgroup-parent')))
    yield [[['cgroup-parent']], 'Under the systemd cgroup driver, cgroup-parent must end in .slice.'];
  // containerd finds a runtime whose name has dots.
  const runtime = text('default-runtime');
  if (!/^(runc)?$|\./.test(runtime) && !dig(options, 'runtimes', runtime))
    yield [[['default-runtime']], `The default-runtime ${runtime} is not among runtimes.`];
  if (text('metrics-addr') && options.get('experimental') !== true && newest < 2010)
    yield [[['metrics-addr']], 'Before Docker 20.10, metrics-addr needs experimental: true.'];
}
