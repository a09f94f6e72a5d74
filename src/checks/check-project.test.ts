import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openProject } from '../targets/all-targets';
import { saltCluster } from '../test-support/clusters';
import { asRepository, labModel } from '../test-support/lab-model';
import {
  demo,
  folder,
  pillar,
  plant,
  projectFor,
  replaced,
  report,
  withoutNodeFiles,
} from '../test-support/planted';
import { checkInSteps, checkProject } from './check-project';

const check = (files) => checkProject(projectFor(files));
const rulesOf = (files) => check(files).map(({ rule }) => rule);

describe('the wizard’s models', () => {
  const engines = ['calico', 'flannel', 'opencontrail3', 'opencontrail4'];
  const shapes = [
    { layout: 'two-nic', control: 3, compute: 2 },
    { layout: 'single-nic', control: 1, compute: 0 },
    { layout: 'bond-vlan', control: 5, compute: 3 },
  ];
  it.each(engines.flatMap((engine) => shapes.map((shape) => ({ engine, ...shape }))))(
    'have no finding with $engine on $layout',
    (options) => expect(check(saltCluster({ name: 'demo', ...options }))).toEqual([]),
  );
});

describe('one cause', () => {
  it('is one finding on 200 nodes, at the line that defines the value', () => {
    const files = plant(
      pillar({ '_param:control_network_netmask': '255.0.255.0' }, 'infra/init.yml'),
      saltCluster({ name: 'demo', compute: 196 }),
    );
    const [finding, ...others] = check(files);
    expect(others).toEqual([]);
    expect(finding.nodes).toHaveLength(200);
    expect(files.get(finding.file).split('\n')[finding.line - 1]).toContain(
      'control_network_netmask: 255.0.255.0',
    );
    expect(finding.paths).toContainEqual(['linux', 'network', 'interface', 'ens4', 'netmask']);
  });

  it('is blamed on the one node that has it', () => {
    const files = plant(
      pillar({ '_param:single_address': '10.20.0.999' }, 'nodes/_generated/cmp01.demo.local.yml'),
    );
    expect(check(files).find(({ rule }) => rule === 'malformed-address').nodes).toEqual(['cmp01.demo.local']);
  });

  it.each([
    ['kubernetes/common.yml', 'classes:', 'clases:', 'unknown-top-level-key'],
    ['kubernetes/init.yml', '  _param:', '  _params:', 'unknown-key'],
    ['kubernetes/init.yml', 'parameters:', 'parameters: [', 'yaml-syntax'],
    ['kubernetes/compute.yml', 'k8s_scheduler:\n          ', 'k8s_scheduler:\n\t', 'yaml-syntax'],
    ['kubernetes/compute.yml', 'kubernetes.common', 'kubernetes.comon', 'missing-class'],
    ['kubernetes/compute.yml', 'gateway:', 'gatway:', 'unknown-key'],
  ])('in %s (%s as %s) does not set off other rules', (file, old, text, rule) => {
    expect(rulesOf(replaced(demo, folder + file, old, text))).toEqual([rule]);
  });

  it('is told apart from another on a node that differs only in a value', () => {
    const mtus = [
      ['cmp01', 1500],
      ['cmp02', 90000],
    ];
    const files = mtus.reduce(
      (model, [node, mtu]) =>
        plant(pillar({ 'nic:ens4:mtu': mtu }, `nodes/_generated/${node}.demo.local.yml`), model),
      demo,
    );
    expect(check(files)).toMatchObject([
      { file: 'nodes/_generated/cmp02.demo.local.yml', nodes: ['cmp02.demo.local'] },
    ]);
  });

  it('keeps its id when lines move', () => {
    const mistake = pillar({ 'nic:ens4:mtu': 90000 });
    expect(check(plant(`# a note\n${mistake}`))[0].id).toBe(check(plant(mistake))[0].id);
  });
});

describe('a mistake in a declaration', () => {
  const declared = plant(
    pillar({ '_param:kubernetes_compute_node02_address': '10.20.0.21' }, 'kubernetes/compute_nodes.yml'),
  );

  it('is found before the node file is written again', () => {
    expect(rulesOf(declared)).toEqual(['duplicate-address', 'stale-node-file']);
  });

  it('is found where there are no node files', () => {
    expect(report('duplicate-address', withoutNodeFiles(declared))).toContain(
      'at kubernetes/compute_nodes.yml | kubernetes_compute_node02_address: 10.20.0.21',
    );
  });
});

describe('a repository without its layers', () => {
  it('is told so once, and has no finding that the whole model lacks', () => {
    const whole = check(labModel()).map(({ message }) => message);
    const added = check(asRepository(labModel())).filter(({ message }) => !whole.includes(message));
    expect(added.map(({ rule }) => rule)).toEqual(['missing-layer']);
  });

  it('is told which formula it lacks, where only system classes name it', () => {
    const layers = new Map(
      [...labModel()].filter(([path]) => /^classes\/(system|service\/docker)/.test(path)),
    );
    const findings = checkProject(openProject({ files: asRepository(labModel()), layers }));
    expect(findings.filter(({ rule }) => rule === 'missing-layer')).toMatchObject([
      { message: expect.stringContaining('no classes/service/kubernetes,') },
    ]);
  });
});

it('checks an inventory that has no cluster', () => {
  const files = new Map([
    ['nodes/web.yml', 'classes: [base]\nparameters:\n  port: ${prot}\n  proto: tcp\n'],
    ['classes/base.yml', 'parameters:\n  a: 1\n  a: 2\n'],
  ]);
  expect(check(files).map(({ rule, file, line }) => `${rule} ${file}:${line}`)).toEqual([
    'missing-reference nodes/web.yml:3',
    'duplicate-key classes/base.yml:3',
  ]);
});

it('reports progress node by node, and its findings can cross to the page', () => {
  const steps = checkInSteps(projectFor(plant(pillar({ 'nic:ens4:proto': 'statik' }))));
  expect(steps.next().value).toEqual({ done: 1, total: 6 });
  let step = steps.next();
  while (!step.done) step = steps.next();
  expect(structuredClone(step.value)).toMatchObject([
    { rule: 'invalid-value', fixLabel: 'Change it to static' },
  ]);
});

it('gives findings with real places, whatever value stands on any line', () => {
  const lines = [...demo]
    .filter(([file]) => /^(classes\/cluster|nodes)\/.*\.yml$/.test(file))
    .flatMap(([file, text]) => (text.match(/^ +[\w~-]+:.*$/gm) ?? []).map((line) => [file, line]));
  const values = fc.constantFrom(
    '',
    '[]',
    '{}',
    '[[1]]',
    '{ __proto__: 1 }',
    '-1',
    '.nan',
    'no',
    '${x',
    '"a\\nb"',
    '0.0.0.0/0',
  );
  const property = fc.property(fc.constantFrom(...lines), values, ([file, line], value) => {
    const files = replaced(
      demo,
      file,
      line,
      line.replace(/:.*/, () => `: ${value}`),
    );
    for (const finding of check(files)) {
      expect(finding.line).toBeLessThanOrEqual(files.get(finding.file).split('\n').length);
      expect(finding.message).not.toMatch(/undefined|NaN|\[object|\n/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

describe('a flood of mistakes', () => {
  const repeating = (keys) =>
    `parameters:\n${Array.from({ length: keys * 2 }, (_, index) => `  k${index >> 1}: 1\n`).join('')}`;

  it('in one file is cut short, and the rest are counted', () => {
    const findings = check(new Map(demo).set(`${folder}big.yml`, repeating(2000)));
    const unlisted = Number(/(\d+) more in this file/.exec(findings[0].message)[1]);
    expect(findings.length + unlisted).toBe(2000);
    expect(findings.length).toBeLessThan(100);
  });

  it('in many files stops at 12,000 findings of a rule, and says how many more there are', () => {
    const files = Array.from({ length: 2401 }, (_, index) => [`${folder}c${index}.yml`, repeating(5)]);
    const findings = check(new Map([...demo, ...files]));
    expect(findings).toHaveLength(12_001);
    expect(findings.filter(({ message }) => message.includes('up to 5 more were left out'))).toMatchObject([
      { rule: 'duplicate-key', severity: 'warning', file: `${folder}c2400.yml` },
    ]);
  });
});
