import { isAtLeast } from '../../spec/kubernetes-version';
import type { NodeSpec } from '../../spec/node-spec';
import type { Effective, Flags, Program } from '../../spec/programs';
import { byDefault, flagsAt, textOr } from '../../spec/read-programs';
import { isOnAt, textAt } from '../../spec/sourced';
import { dig, type Path, type Value } from '../../yaml/value';
import { canonicalName } from '../programs/flag-refusals';
import { kubeletFlags } from './render/kubelet/kubelet-flags';

const master = (name: string): Path => ['kubernetes', 'master', ...name.split(':')];

/** The formula's default for `container` is a text, so static pods run unless it is turned off. */
export function runsStaticPods(pillar: Value): boolean {
  return dig(pillar, ...master('container')) === undefined || isOnAt(pillar, master('container'));
}

function apiServerFlags(pillar: Value): Flags {
  const at = (name: string): Effective | undefined => textAt(pillar, master(`apiserver:${name}`));
  const isPod = runsStaticPods(pillar);
  const mode = master('auth:mode');
  const written = {
    'bind-address': (isPod ? undefined : at('bind_address')) ?? at('address'),
    'secure-port': at('secure_port'),
    'insecure-bind-address': at('insecure_address'),
    'insecure-port': isPod ? byDefault('8080', master('container')) : at('insecure_port'),
    'service-node-port-range': textOr(pillar, master('apiserver:node_port_range'), '30000-32767'),
    'authorization-mode': isOnAt(pillar, mode) ? textAt(pillar, mode) : byDefault('AlwaysAllow', mode),
  };
  return new Map([
    ...Object.entries(written).flatMap(([name, flag]) => (flag ? [[name, flag] as const] : [])),
    ...flagsAt(pillar, master('apiserver:daemon_opts')),
  ]);
}

const kubeletDefaults = {
  port: '10250',
  'read-only-port': '10255',
  'healthz-bind-address': '127.0.0.1',
  'healthz-port': '10248',
  'cgroup-driver': 'cgroupfs',
  'resolv-conf': '/etc/resolv.conf',
};

function readKubelet(pillar: Value): Flags | undefined {
  const kubelet = kubeletFlags(pillar);
  if (!kubelet) return undefined;
  const home = ['kubernetes', kubelet.role, 'kubelet', 'daemon_opts'];
  const written = kubelet.flags.map((flag): [string, Effective] => [
    canonicalName(flag),
    { value: flag.value ?? 'true', path: flag.path ?? home, isDefault: flag.isDefault ?? !flag.path },
  ]);
  // A configuration file is not in the model, and may replace any default.
  if (written.some(([name]) => name === 'config')) return new Map(written);
  const usual = { ...kubeletDefaults, 'fail-swap-on': String(isAtLeast(kubelet.version, 8)) };
  return new Map([...flagsAt(null, home, usual), ...written]);
}

const proxyDefaults = {
  'healthz-port': '10256',
  'metrics-bind-address': '127.0.0.1',
  'metrics-port': '10249',
};

/** The flags that the formulas give each program. */
export function readFlags(pillar: Value, { role }: NodeSpec): Map<Program, Flags> {
  const all = new Map<Program, Flags>();
  const add = (program: Program, at: Path, usual?: Record<string, string>): void =>
    void all.set(program, new Map(flagsAt(pillar, at, usual)));
  add('the kernel', ['linux', 'system', 'kernel', 'sysctl']);
  if (role === 'control') {
    all.set('the API server', apiServerFlags(pillar));
    add('the controller manager', master('controller_manager:daemon_opts'), { port: '10252' });
    add('the scheduler', master('scheduler:daemon_opts'), { port: '10251' });
  }
  const kubelet = readKubelet(pillar);
  if (kubelet) all.set('the kubelet', kubelet);
  if (isOnAt(pillar, ['kubernetes', 'pool', 'enabled']))
    add('kube-proxy', ['kubernetes', 'pool', 'proxy', 'daemon_opts'], proxyDefaults);
  return all;
}
