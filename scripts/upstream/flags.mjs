import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { flagsIn, flagType, readAllGo, readGo, staging } from './go-source.mjs';

const logging = [
  staging('component-base/logs'),
  'vendor/github.com/golang/glog',
  ...['klog.go', 'v2/klog.go'].map((file) => `vendor/k8s.io/klog/${file}`),
];
const serving = [staging('apiserver/pkg/server'), staging('component-base'), ...logging];

/** Where each program declares its flags, beside its own folder of `cmd`. */
export const flagFolders = {
  kubelet: [...logging, 'pkg/kubelet/config/flags.go'],
  'kube-apiserver': [
    ...serving,
    'pkg/kubeapiserver/options',
    'pkg/controlplane/apiserver/options',
    'plugin/pkg/admission/defaulttolerationseconds',
    'pkg/cloudprovider/providers/gce',
    staging('legacy-cloud-providers/gce'),
  ],
  'kube-controller-manager': [...serving, staging('controller-manager'), staging('cloud-provider/options')],
  'kube-scheduler': serving,
};

/** Their names are constants in the source. */
const everywhere = { 'feature-gates': 'string', 'log-flush-frequency': 'duration', version: 'string' };

/** The library declares these for servers that ask an API server. */
const delegating =
  /^((auth\w+-)?kubeconfig|authentication-(skip|tolerate)-lookup.*|authorization-always-allow-paths)$/;

const rowsOf = (flags) =>
  Object.fromEntries(flags.map(([name, type]) => [name.replaceAll('_', '-'), flagType(type)]));

/** The API server has each batching flag once for the audit log, and once for the webhook. */
const withAuditBackends = (source) =>
  source.replace(/^.*fmt\.Sprintf\("audit-%s.*$/gm, (line) =>
    ['log', 'webhook']
      .map((backend) => line.replace(/fmt\.Sprintf\("audit-%s(.*?)", \w+\)/, `"audit-${backend}$1"`))
      .join('\n'),
  );

/** The kubelet took every flag of these libraries, until it began to name those that it keeps. */
function libraryFlags(root, ownSource) {
  const all = flagsIn(readAllGo(root, ['vendor/github.com/google/cadvisor', 'pkg/credentialprovider']));
  const kept = [...ownSource.matchAll(/egister\w*\(global, local, "([\w-]+)"/g)].map(([, name]) => name);
  return kept.length > 0 ? kept.map((name) => all.find(([each]) => each === name) ?? [name, '']) : all;
}

const hasSource = (root, program) => existsSync(join(root, `cmd/${program}/app/options/options.go`));

function declaredFlags(root, program) {
  const source = withAuditBackends(readAllGo(root, [`cmd/${program}`, ...flagFolders[program]]));
  const borrowed = program === 'kubelet' ? libraryFlags(root, source) : [];
  const own = flagsIn(source).filter(([name]) => program !== 'kube-apiserver' || !delegating.test(name));
  return { ...everywhere, ...rowsOf([...borrowed, ...own]) };
}

/** What the program lists, and those of the expected flags that it takes without listing them. */
function askedFlags(binary, expected) {
  const run = (...words) => spawnSync(binary, [...words, '--help'], { encoding: 'utf8' });
  const rows = {};
  for (const [, name, type = 'bool'] of run().stdout.matchAll(/^ {2,6}(?:-\w, )?--([\w-]+)(?: (\S+))?/gm))
    // A help text may show a sample value in place of the type.
    rows[name] = /^\d/.test(type) ? (expected[name] ?? 'string') : flagType(type);
  for (const [name, type] of Object.entries(expected))
    if (!rows[name] && !run(`--${name}=`).stderr.includes('unknown flag')) rows[name] = type;
  return rows;
}

const hasProgram = (root, program) => existsSync(join(root, 'bin', program));

/** Until then the sources spell out every flag. Later, only a built program knows them for certain. */
const lastSpeltOut = 16;

export const areFlagsExact = ({ root, version }, program) =>
  hasProgram(root, program) || (version <= lastSpeltOut && hasSource(root, program));

/** A checkout may have only the libraries. It gets the program's own flags from the versions around it. */
function flagsBetween(checkout, program, checkouts) {
  const whole = checkouts.filter(({ root }) => hasSource(root, program));
  const around = [
    whole.findLast(({ version }) => version < checkout.version),
    whole.find(({ version }) => version > checkout.version),
  ];
  const own = around.flatMap(({ root }) => {
    const shared = rowsOf(flagsIn(withAuditBackends(readAllGo(root, serving))));
    return Object.entries(declaredFlags(root, program)).filter(([name]) => !shared[name]);
  });
  return { ...Object.fromEntries(own), ...declaredFlags(checkout.root, program) };
}

/** Without a built program, the version before is changed by what the sources of the two declare differently. */
export function readFlags(checkout, program, before, checkouts) {
  const { root, version } = checkout;
  const declared = declaredFlags(root, program);
  if (hasProgram(root, program))
    return askedFlags(join(root, 'bin', program), { ...before?.rows, ...declared });
  if (version <= lastSpeltOut && program === 'kube-apiserver' && !hasSource(root, program))
    return flagsBetween(checkout, program, checkouts);
  readGo(root, `cmd/${program}/app/options/options.go`);
  if (version <= lastSpeltOut) return declared;
  const declaredBefore = declaredFlags(before.root, program);
  return Object.fromEntries([
    ...Object.entries(before.rows).filter(([name]) => declared[name] || !declaredBefore[name]),
    ...Object.entries(declared).filter(([name]) => !declaredBefore[name]),
  ]);
}

/** From `etcd/` in the checkout: the version of etcd that its kubeadm installs. */
export function readEtcdFlags(root) {
  const main = readGo(root, 'etcd/server/etcdmain/config.go');
  const ignored = /ignored = \[\]string\{([^}]*)/.exec(main)[1].match(/(?<=")[\w-]+(?=",)/g);
  const embedded = readAllGo(root, ['etcd/server/embed']);
  const gates = embedded.includes('ServerFeatureGateFlagName') ? ['feature-gates'] : [];
  return rowsOf([...flagsIn(main + embedded), ...[...ignored, ...gates].map((name) => [name, ''])]);
}
