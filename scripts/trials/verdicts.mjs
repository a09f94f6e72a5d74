// Compares what `check` says of settings with what the real programs say.
// usage (as root): JUDGES=DIR node scripts/trials/verdicts.mjs [--seed N] [--listed] [PATTERN]
// It draws 500 valid and invalid settings from the seed. --listed takes every field and the listed edges instead.
// PATTERN picks settings by their suite and text.
import console from 'node:console';
import process from 'node:process';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { hostSuites } from './upstream/host-suites.mjs';
import { kubernetesSuites } from './upstream/kubernetes-suites.mjs';
import { clusterModel, newModel, version, write } from './upstream/trial-model.mjs';

const { values: options, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, listed: { type: 'boolean' } },
  allowPositionals: true,
});

/** A setting is `{ yaml }`, and whatever else its suite's judge needs. */
function settingsOf(name, { listed = [], random, draws = 0 }) {
  const sample = () => fc.sample(random, { seed: Number(options.seed), numRuns: draws * 5, unbiased: true });
  const drawn = () => [...new Map(sample().map((each) => [each.yaml, each])).values()].slice(0, draws);
  return (options.listed ? listed : random ? drawn() : []).filter(({ yaml }) =>
    new RegExp(positionals[0] ?? '').test(`${name} ${yaml}`),
  );
}

/** Each setting gets a node of its own, so that one run of the command answers for all. */
function askOurs(name, { role, key, counts, countsRendering }, settings) {
  const model = newModel(name);
  for (const [index, { yaml }] of settings.entries()) {
    write(`${name}/classes/cluster/demo/setting${index}.yml`, `parameters:\n  ${key(yaml)}\n`);
    const parameters = {
      _param: { single_address: '10.20.0.200', deploy_address: '10.10.0.200' },
      linux: { system: { name: `node${index}`, domain: 'trial' } },
    };
    // A control node is the one that starts its cluster.
    const members = { kubeadm: { endpoint: { '~members': { [`node${index}`]: '10.20.0.200' } } } };
    write(`${name}/classes/cluster/demo/first${index}.yml`, JSON.stringify({ parameters: members }));
    const own = [`kubernetes.${role}`, ...(role === 'control' ? [`first${index}`] : []), `setting${index}`];
    const classes = own.map((each) => `cluster.demo.${each}`);
    write(`${name}/nodes/node${index}.trial.yml`, JSON.stringify({ classes, parameters }, null, 2));
  }
  const findings = JSON.parse(clusterModel('check', model, '--json').stdout).filter(counts);
  const rendered = JSON.parse(clusterModel('render', model, '--json').stdout);
  return settings.map((setting, index) => {
    const node = `node${index}.trial`;
    const found = findings.filter(({ nodes }) => nodes.includes(node));
    const hasError =
      found.some(({ severity }) => severity === 'error') ||
      (countsRendering && rendered[node].errors.length > 0);
    const verdict = hasError ? 'refused' : found.length > 0 ? 'ignored' : 'accepted';
    return { ...setting, ...rendered[node], verdict, messages: found.map(({ message }) => message) };
  });
}

const total = { agreed: 0, wrong: 0 };
for (const [name, suite] of Object.entries({ ...kubernetesSuites, ...hostSuites })) {
  const settings = settingsOf(name, suite);
  if (settings.length === 0) continue;
  const counts = { accepted: 0, refused: 0, ignored: 0, unreached: 0, wrong: 0 };
  for (const ours of askOurs(name, suite, settings)) {
    const theirs = suite.judge(ours);
    const looksLate = ours.verdict === 'refused' && theirs?.verdict === 'accepted';
    if (!theirs || (looksLate && (ours.isLate || ours.mayBeLate))) counts.unreached++;
    else if (ours.verdict === theirs.verdict && !ours.isLate) counts[ours.verdict]++;
    else {
      counts.wrong++;
      const said = theirs.verdict === 'accepted' ? '' : theirs.output.trim().slice(-300);
      console.log(`${name} ${ours.yaml.slice(0, 300)}\n  ours: ${ours.verdict} ${ours.messages.join(' ')}`);
      console.log(`  real: ${theirs.verdict} ${said}`);
    }
  }
  total.agreed += counts.accepted + counts.refused + counts.ignored;
  total.wrong += counts.wrong;
  const figures = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  console.log(`${name}: ${figures.join(', ')}`);
}
console.log(`${total.agreed} of ${total.agreed + total.wrong} verdicts agree, with Kubernetes ${version}.`);
process.exitCode = total.wrong > 0 ? 1 : 0;
