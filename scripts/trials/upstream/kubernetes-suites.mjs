import console from 'node:console';
import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse, parseAllDocuments } from 'yaml';
import { fieldSettings, gateSettings } from './generated-settings.mjs';
import { randomFields, randomFlags } from './random-settings.mjs';
import { program, projectPath, run, runAlone, scratch, verdictOf, write } from './trial-model.mjs';

const cases = parse(readFileSync(projectPath('scripts/trials/upstream/cases.yml'), 'utf8'));
const kubeletCheck = projectPath('../shared/tools/kubelet-check');
const ourRules = ['unknown-field', 'refused-value', 'conflicting-fields', 'feature-gate', 'refused-flag'];
const kubeadmFile = '/etc/kubernetes/kubeadm.yaml';

const documentsIn = (files) => files[kubeadmFile].split(/^---\n/m);
const kindIn = (files, kind) =>
  parseAllDocuments(files[kubeadmFile])
    .map((each) => each.toJS())
    .find((each) => each.kind === kind);
const flagsOf = (list) => (Array.isArray(list) ? list : []).map(({ name, value }) => `--${name}=${value}`);
const isLenient = ({ output }) => /strict decoding error|lenient decoding/.test(output);

/** It stops the kubelet after its validation, before it starts anything. */
function judgeKubelet(files, flags = []) {
  const config = write('kubelet.yaml', files['/var/lib/kubelet/config.yaml']);
  const result = run(kubeletCheck, program('kubelet'), `--config=${config}`, '--client-ca-file=', ...flags);
  return /^LENIENT/.test(result.stdout) ? { ...result, verdict: 'ignored' } : verdictOf(result);
}

const components = {
  apiServer: 'kube-apiserver',
  controllerManager: 'kube-controller-manager',
  scheduler: 'kube-scheduler',
};

function judgeCluster(files, yaml) {
  const validated = runAlone(
    'kubeadm',
    'config',
    'validate',
    '--config',
    write('kubeadm.yaml', files[kubeadmFile]),
  );
  if (!validated.isOk) return verdictOf(validated);
  // With --help, a program parses its flags and stops.
  const cluster = kindIn(files, 'ClusterConfiguration');
  const refused = Object.entries(components)
    .filter(([field]) => yaml.includes(`${field}: {extraArgs`))
    .map(([field, name]) => runAlone(name, ...flagsOf(cluster[field].extraArgs), '--help'))
    .find(({ isOk }) => !isOk);
  return verdictOf(refused ?? validated);
}

/** With --write-config-to, kube-proxy validates and stops. */
function judgeProxy(files) {
  const config = write('proxy.yaml', documentsIn(files).at(-1));
  const result = runAlone('kube-proxy', `--config=${config}`, `--write-config-to=${scratch}/proxy-out.yaml`);
  return result.isOk && isLenient(result) ? { ...result, verdict: 'ignored' } : verdictOf(result);
}

const isAmong = (patterns = [], row = '') =>
  patterns.some((pattern) => new RegExp(`^(${pattern})$`).test(row));

/** Whether the program has judged a field or a flag by the time that the trial stops it. */
const isJudgedIn = (name) => (row) =>
  ![cases.unjudged, cases.lateFields].some((patterns) => isAmong(patterns[name], row));

function suite(name, { key, generated = [], random, draws, judge }) {
  const listed = [
    ...generated
      .filter(({ row }) => !isAmong(cases.unjudged[name], row))
      .map(({ row, yaml }) => ({ yaml, mayBeLate: isAmong(cases.lateFields[name], row) })),
    ...cases[name].map((yaml) => ({ yaml })),
    ...(cases.late[name] ?? []).map((yaml) => ({ yaml, isLate: true })),
  ];
  return {
    role: 'control',
    key: (yaml) => `kubeadm:\n    ${key(yaml)}`,
    counts: ({ rule, severity }) =>
      ourRules.includes(rule) && (severity === 'error' || rule === 'unknown-field'),
    listed,
    random: random?.map((yaml) => ({ yaml })),
    draws,
    // What reclass or the rendering refuses never reaches a program.
    judge: ({ files, errors, yaml }) => (errors.length > 0 ? undefined : judge(files, yaml)),
  };
}

const controlPlaneFlags = Object.entries(components).map(([field, name]) =>
  randomFlags(name, isJudgedIn('controlPlaneFlags')).map((flags) => `{${field}: {extraArgs: ${flags}}}`),
);

const definitions = {
  kubelet: {
    key: (yaml) => `kubelet: ${yaml}`,
    generated: [...fieldSettings('kubeletFields'), ...gateSettings('gates')],
    random: randomFields('kubeletFields', 'gates', isJudgedIn('kubelet')),
    draws: 120,
    judge: (files) => judgeKubelet(files),
  },
  kubeletFlags: {
    key: (yaml) => `node: {kubeletExtraArgs: ${yaml}}`,
    random: randomFlags('kubelet', isJudgedIn('kubeletFlags')),
    draws: 100,
    judge: (files) =>
      judgeKubelet(files, flagsOf(kindIn(files, 'InitConfiguration').nodeRegistration.kubeletExtraArgs)),
  },
  cluster: {
    key: (yaml) => `cluster: ${yaml}`,
    generated: [...fieldSettings('clusterFields'), ...gateSettings('kubeadmGates')],
    random: fc.oneof(
      { arbitrary: randomFields('clusterFields', 'kubeadmGates', isJudgedIn('cluster')), weight: 6 },
      ...controlPlaneFlags.map((arbitrary) => ({ arbitrary, weight: 1 })),
    ),
    draws: 120,
    judge: judgeCluster,
  },
  proxy: { key: (yaml) => `proxy: ${yaml}`, generated: fieldSettings('proxyFields'), judge: judgeProxy },
};

if (!existsSync(kubeletCheck)) {
  console.log('The kubelet is left out, for want of ../shared/tools/kubelet-check.');
  delete definitions.kubelet;
  delete definitions.kubeletFlags;
}

export const kubernetesSuites = Object.fromEntries(
  Object.entries(definitions).map(([name, definition]) => [name, suite(name, definition)]),
);
