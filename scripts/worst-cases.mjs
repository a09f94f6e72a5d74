// Runs the built command on models that are as costly as the limits allow, with 512 MB of heap.
// Usage: node scripts/worst-cases.mjs [PATTERN], where PATTERN picks among lines such as "references check".
import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';

const program = join(import.meta.dirname, '../dist/cli/cluster-model.js');
const mostSeconds = 10;
/** Just under `limits.totalValues`. */
const values = 640_000;

const times = (count, make) => Array.from({ length: Math.floor(count) }, (_, index) => make(index));
const lines = (count, line) => `${times(count, line).join('\n')}\n`;
const params = (count, line) => `parameters:\n  _param:\n${lines(count, (i) => `    ${line(i)}`)}`;
const classes = (count, text) => times(count, (i) => [`classes/c${i}.yml`, text(i)]);
const nodes = (count, text) => times(count, (i) => [`nodes/n${i}.yml`, text(i)]);
const listing = (count) => `classes:\n${lines(count, (i) => `- c${i}`)}`;
const oneNode = (count, text) => [...classes(count, text), ...nodes(1, () => listing(count))];
const manyNodes = (count, text) => [
  ...classes(1, () => text),
  ...nodes(count, (i) => `classes: [c0]\nparameters:\n  own: n${i}\n`),
];
const wizard = (folder, computes) =>
  spawnSync(process.execPath, [
    program,
    'new',
    folder,
    '--target=salt',
    '--name=big',
    `--compute=${computes}`,
  ]);
const computes = (count, own) =>
  nodes(
    count,
    (i) =>
      `classes: [cluster.big.kubernetes.compute]\nparameters:\n  _param:\n    salt_master_host: 10.10.0.5\n    linux_system_codename: xenial\n    deploy_address: 10.10.0.9\n    single_address: 10.20.0.9\n${own(i)}`,
  );

/** Each gives its files, and may first have the wizard write some. */
const models = {
  'real cluster': (folder) => (wizard(folder, 10_000), []),
  'nodes with settings of their own': (folder) => (
    wizard(folder, 1),
    computes(11_900, (i) => `  docker:\n    host:\n      options:\n        bip: x${i}\n`)
  ),
  'nodes with a mistake of their own': (folder) => (
    wizard(folder, 1),
    computes(11_900, (i) => `    motto: \${_param:absent${i}}\n`)
  ),
  values: () => oneNode(4, (c) => params(values / 4, (i) => `k${c}_${i}: v`)),
  mappings: () => oneNode(4, (c) => params(values / 8, (i) => `k${c}_${i}:\n      a: v`)),
  references: () =>
    oneNode(2, (c) => params(values / 4, (i) => `k${c}_${i}: ${i ? `\${_param:k${c}_${i >> 1}}` : 'v'}`)),
  'references in texts': () =>
    oneNode(1, () => `${params(values / 1001, (i) => `k${i}: ${'${a}'.repeat(1000)}`)}  a: v`),
  'long paths': () => oneNode(1, () => params(20_000, (i) => `k${i}: \${${i}${':a'.repeat(300)}}`)),
  'missing references': () =>
    oneNode(2, (c) => params(values / 4, (i) => `key${c}_${i}: \${_param:kye${c}_${i}}`)),
  'faults on all nodes': () =>
    manyNodes(
      10_000,
      params(20_000, (i) => `k${i}: \${_param:absent${i}}`),
    ),
  'nodes that change all values': () =>
    manyNodes(
      300,
      params(200_000, (i) => `k${i}: \${own}`),
    ),
  'nodes that change a value in each mapping': () =>
    manyNodes(
      3000,
      params(50_000, (i) => `k${i}:\n      a: \${own}`),
    ),
  'nodes that share all values': () =>
    manyNodes(
      10_000,
      params(200_000, (i) => `k${i}: v`),
    ),
  'nodes that print the most': () =>
    manyNodes(
      350,
      params(100_000, (i) => `k${i}: v`),
    ),
  'nodes that share a long list': () =>
    manyNodes(10_000, `parameters:\n  list:\n${lines(200_000, () => '  - v')}  - \${own}`),
  'top-level keys': () => manyNodes(10_000, `parameters:\n${lines(200_000, (i) => `  k${i}: v`)}`),
  'empty nodes': () => nodes(59_000, () => ''),
  'long class lists': () => [
    ...classes(20_000, (c) => `parameters:\n  k${c}: v`),
    ...nodes(5, () => listing(20_000)),
  ],
  'different class lists': () => [
    ...classes(100, (c) => params(2000, (i) => `k${i}: v${c}`)),
    ...nodes(10_000, (i) => `classes: [c${i % 100}, c${Math.floor(i / 100)}]`),
  ],
  queries: () =>
    nodes(10_000, (i) => `exports:\n  a: n${i}\nparameters:\n  b: $[ exports:a if exports:a != n${i} ]`),
  'mappings merged into themselves': () => [
    ['classes/c0.yml', 'parameters:\n  a:\n    ~x: ${a}\n    x: {x: {}}\n  b: ${a}'],
    ...nodes(10_000, (i) => `classes: [c0]\nparameters:\n  a:\n    x: \${b}\n    y: ${i}`),
  ],
  'duplicated keys': () => oneNode(2, () => params(values / 2, (i) => `k${i >> 1}: ${i}`)),
  'flow style': () => oneNode(4, (c) => `parameters: {${times(35_000, (i) => `k${c}_${i}: v`)}}`),
  'syntax errors': () => oneNode(3, (c) => `# ${c}\n${'] '.repeat(140_000)}`),
  'comments after a tab': () => oneNode(3, (c) => `a:\t${c}\n${'#\n'.repeat(140_000)}`),
  'long texts': () =>
    oneNode(2, (c) => `parameters:\n  k${c}: |\n${lines(115_000, () => `    €${'x'.repeat(95)}`)}`),
  'other files': () => [...nodes(1, () => ''), ...times(50, (i) => [`docs/${i}.txt`, `€${'x'.repeat(1e6)}`])],
  clusters: () =>
    times(10_000, (i) => [
      [`classes/cluster/c${i % 200}/init.yml`, 'parameters:\n  a: 1'],
      [`nodes/n${i}.yml`, `classes: [cluster.c${i % 200}]`],
    ]).flat(),
};

// Processor time, which other programs on the machine disturb less than they do the clock.
const report = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`;

function run(command, folder) {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(
    'sh',
    [
      '-c',
      `ulimit -t ${mostSeconds * 3}; exec "$@"`,
      'sh',
      process.execPath,
      '--max-old-space-size=512',
      '--import',
      report,
      program,
      command,
      folder,
    ],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'], encoding: 'utf8', maxBuffer: 2 ** 28 },
  );
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3] || '{}');
  const seconds = (performance.now() - start) / 1000;
  const busy = (userCPUTime + systemCPUTime) / 1e6;
  const holds = (status === 0 || status === 1) && seconds <= mostSeconds;
  if (!holds) process.exitCode = 1;
  const words = stderr.replaceAll(folder, '').trim().split('\n').at(-1).slice(0, 90);
  return `${holds ? 'ok  ' : 'FAIL'} ${seconds.toFixed(1)} s (${busy.toFixed(1)} s on all cores), ${maxRSS >> 10} MiB resident, exit ${status}. ${words}`;
}

const chosen = new RegExp(process.argv[2] ?? '');
for (const [name, make] of Object.entries(models)) {
  const commands = ['check', 'inventory', 'render'].filter((command) => chosen.test(`${name} ${command}`));
  if (commands.length === 0) continue;
  const folder = process.env.KEEP
    ? `${process.env.KEEP}/${name.replaceAll(' ', '-')}`
    : mkdtempSync(join(tmpdir(), 'worst-case-'));
  try {
    for (const [file, text] of make(folder)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    }
    for (const command of commands) console.log(`${name} ${command}: ${run(command, folder)}`);
  } finally {
    if (!process.env.KEEP) rmSync(folder, { recursive: true });
  }
}
