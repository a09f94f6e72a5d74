// Compares what `check` says of many settings with what the kubelet, kubeadm, kube-proxy and the control plane say.
// usage (as root): JUDGES=DIR node scripts/trials/upstream-verdicts.mjs [PATTERN]
// PATTERN picks settings by their text. EVERY=10 takes every tenth.
import console from 'node:console';
import { existsSync, readFileSync } from 'node:fs';
import process from 'node:process';
import { parse, parseAllDocuments } from 'yaml';
import { fieldSettings, gateSettings } from './upstream/generated-settings.mjs';
import {
  clusterModel,
  newModel,
  program,
  projectPath,
  run,
  runAlone,
  scratch,
  version,
  write,
} from './upstream/trial-model.mjs';

const listed = parse(readFileSync(projectPath('scripts/trials/upstream/cases.yml'), 'utf8'));
const kubeletCheck = projectPath('../shared/tools/kubelet-check');
const ourRules = ['unknown-field', 'refused-value', 'conflicting-fields', 'feature-gate', 'refused-flag'];
const kubeadmFile = '/etc/kubernetes/kubeadm.yaml';

const documentsIn = (files) => files[kubeadmFile].split(/^---\n/m);
const kindIn = (files, kind) =>
  parseAllDocuments(files[kubeadmFile])
    .map((each) => each.toJS())
    .find((each) => each.kind === kind);
const flagsOf = (list) => (Array.isArray(list) ? list : []).map(({ name, value }) => `--${name}=${value}`);
const verdictOf = ({ isOk, output }) => ({ verdict: isOk ? 'accepted' : 'refused', output });
const isLenient = ({ output }) => /strict decoding error|lenient decoding/.test(output);

/** It stops the kubelet after its validation, before it starts anything. */
function judgeKubelet(files, flags = []) {
  const config = write('kubelet.yaml', files['/var/lib/kubelet/config.yaml']);
  const result = run(kubeletCheck, program('kubelet'), `--config=${config}`, '--client-ca-file=', ...flags);
  return /^LENIENT/.test(result.stdout) ? { ...result, verdict: 'ignored' } : verdictOf(result);
}

function judgeCluster(files) {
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
  const components = {
    apiServer: 'kube-apiserver',
    controllerManager: 'kube-controller-manager',
    scheduler: 'kube-scheduler',
  };
  const refused = Object.entries(components)
    .filter(([field]) => files.setting.includes(`${field}: {extraArgs`))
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

const suites = {
  kubelet: {
    key: (yaml) => `kubelet: ${yaml}`,
    generated: [...fieldSettings('kubeletFields'), ...gateSettings('gates')],
    judge: judgeKubelet,
  },
  kubeletFlags: {
    key: (yaml) => `node: {kubeletExtraArgs: ${yaml}}`,
    judge: (files) =>
      judgeKubelet(files, flagsOf(kindIn(files, 'InitConfiguration').nodeRegistration.kubeletExtraArgs)),
  },
  cluster: {
    key: (yaml) => `cluster: ${yaml}`,
    generated: [...fieldSettings('clusterFields'), ...gateSettings('kubeadmGates')],
    judge: judgeCluster,
  },
  proxy: { key: (yaml) => `proxy: ${yaml}`, generated: fieldSettings('proxyFields'), judge: judgeProxy },
};

function settingsOf(name, { generated = [] }) {
  const isAmong = (patterns = [], row = '') =>
    patterns.some((pattern) => new RegExp(`^(${pattern})$`).test(row));
  return [
    ...generated
      .filter(({ row }) => !isAmong(listed.unjudged[name], row))
      .map(({ row, yaml }) => ({ yaml, mayBeLate: isAmong(listed.lateFields[name], row) })),
    ...listed[name].map((yaml) => ({ yaml })),
    ...(listed.late[name] ?? []).map((yaml) => ({ yaml, isLate: true })),
  ]
    .filter(({ yaml }) => new RegExp(process.argv[2] ?? '').test(`${name} ${yaml}`))
    .filter((_, index) => index % Number(process.env.EVERY ?? 1) === 0);
}

/** Each setting gets a node that would start a cluster, so that one run of the command answers for all. */
function askOurs(name, suite, settings) {
  const model = newModel(name);
  for (const [index, { yaml }] of settings.entries()) {
    write(
      `${name}/classes/cluster/demo/setting${index}.yml`,
      `parameters:\n  kubeadm:\n    ${suite.key(yaml)}\n`,
    );
    const parameters = {
      _param: { single_address: '10.20.0.200', deploy_address: '10.10.0.200' },
      linux: { system: { name: `node${index}`, domain: 'trial' } },
      kubeadm: { endpoint: { '~members': { [`node${index}`]: '10.20.0.200' } } },
    };
    const classes = ['cluster.demo.kubernetes.control', `cluster.demo.setting${index}`];
    write(`${name}/nodes/node${index}.trial.yml`, JSON.stringify({ classes, parameters }, null, 2));
  }
  const findings = JSON.parse(clusterModel('check', model, '--json').stdout);
  const rendered = JSON.parse(clusterModel('render', model, '--json').stdout);
  return settings.map((setting, index) => {
    const node = `node${index}.trial`;
    const found = findings.filter(({ rule, nodes }) => ourRules.includes(rule) && nodes.includes(node));
    const hasError = found.some(({ severity }) => severity === 'error');
    const verdict = hasError ? 'refused' : found.length > 0 ? 'ignored' : 'accepted';
    return { ...setting, ...rendered[node], verdict, messages: found.map(({ message }) => message) };
  });
}

if (!existsSync(kubeletCheck)) {
  console.log('The kubelet is left out, for want of ../shared/tools/kubelet-check.');
  delete suites.kubelet;
  delete suites.kubeletFlags;
}

const figures = [];
let disagreements = 0;
for (const [name, suite] of Object.entries(suites)) {
  const counts = { accepted: 0, refused: 0, ignored: 0, late: 0, wrong: 0 };
  for (const ours of askOurs(name, suite, settingsOf(name, suite))) {
    // What reclass or the rendering refuses never reaches a program.
    if (ours.errors.length > 0) continue;
    const theirs = suite.judge({ ...ours.files, setting: ours.yaml });
    const looksLate = ours.verdict === 'refused' && theirs.verdict === 'accepted';
    if (looksLate && (ours.isLate || ours.mayBeLate)) counts.late++;
    else if (ours.verdict === theirs.verdict && !ours.isLate) counts[ours.verdict]++;
    else {
      counts.wrong++;
      console.log(`${name} ${ours.yaml.slice(0, 300)}\n  ours: ${ours.verdict} ${ours.messages.join(' ')}`);
      console.log(
        `  real: ${theirs.verdict} ${theirs.verdict === 'accepted' ? '' : theirs.output.trim().slice(-300)}`,
      );
    }
  }
  disagreements += counts.wrong;
  const agreed = counts.accepted + counts.refused + counts.ignored;
  figures.push(
    `${name} ${agreed}/${agreed + counts.wrong} (${counts.refused} refused, ${counts.late} more beyond the trial)`,
  );
}
console.log(`Verdicts that agree with Kubernetes ${version}: ${figures.join(', ')}`);
process.exitCode = disagreements > 0 ? 1 : 0;
