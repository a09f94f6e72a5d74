import { describe, expect, it } from 'vitest';
import { Draft } from '../edit/draft';
import { updateNodes } from '../edit/nodes/update-nodes';
import { changed, pillarOf } from '../test-support/changed-model';
import { saltCluster } from '../test-support/clusters';
import { folder, projectFor, replaced } from '../test-support/planted';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { toJson } from '../yaml/json';
import { fixAll } from './apply-fix';
import { checkProject } from './check-project';

const clean = saltCluster({ name: 'demo', compute: 3 });
const cmp01 = 'nodes/_generated/cmp01.demo.local.yml';
const addresses = `${folder}kubernetes/compute_nodes.yml`;
const declarations = `${folder}infra/nodes.yml`;
const block = '  # by hand\n  backup:\n    hour: 3 # at night\n';

function fixed(files, isChosen = (finding) => finding.isFixSafe) {
  const draft = new Draft(projectFor(files));
  fixAll(draft, isChosen);
  return draft.project.model.files;
}

function pillars(files) {
  const project = projectFor(files);
  return new Map(project.nodes.map(({ name }) => [name, toJson(project.resolve(name).parameters)]));
}

const wordsOf = (text = '') => new Set(text.toLowerCase().match(/[\w.-]+|\r\n/g));

/** Each rewrites one line that its pattern fits. */
const mistakes = [
  [/10\.20\.0\.\d+$/, (_, random) => `10.20.0.${random.pick([0, 11, 21, 22, 23, 255])}`],
  [/\w{5,}(?=:)/, (word) => word.slice(0, 2) + word.slice(3)],
  [/(?<=^ *- \S*)\w$/, () => ''],
  [/\w(?=\})/, () => ''],
  [/\$(?=\{)/, () => ''],
  [/(?<=: )[a-z]{4,}$/, (word) => `${word}k`],
  [/(?<=node0)\d(?=:$)/, (digit) => (digit % 3) + 1],
  [/^ +\w+: .+$/, (line) => `${line.replace(/: .*/, ': other')}\n${line}`],
  [/^( +)\w+:$/, (line) => `${line}\n${/^ +/.exec(line)[0]}  dropped: 1\n${line}`],
  [/^ +\w+: .+$/, (line) => `${line}\n${line} # once more`],
  [/^ +gateway: .+$/, (line) => `${line}\n${line.replace('gateway', 'gatway')}`],
];
const respellings = [
  [/^ +\w+: .+$/, (line) => `${line}\n${line}`],
  [/(?<=enabled: )true$/, () => "'true'"],
  [/(?<=proto: )static/, () => 'Static'],
];

function planted(files, [pattern, rewrite], random) {
  const places = [...files]
    .filter(([file]) => file.startsWith(folder) || file.startsWith('nodes/'))
    .flatMap(([file, text]) =>
      text.split('\n').flatMap((line, at) => (pattern.test(line) ? [[file, at]] : [])),
    );
  const [file, at] = random.pick(places);
  const lines = files.get(file).split('\n');
  lines[at] = lines[at].replace(pattern, (found) => rewrite(found, random));
  return new Map(files).set(file, lines.join('\n'));
}

it('the safe fixes change no healthy node, and lose nothing that was written', () => {
  const before = pillars(clean);
  let mended = 0;
  for (const seed of seeds(33)) {
    const random = seededRandom(seed);
    const mistaken = planted(clean, mistakes[seed % mistakes.length], random);
    const files = planted(mistaken, random.pick(respellings), random);
    if (random.chance(0.3)) files.set(cmp01.replace('.yml', ' - Copy.yml'), files.get(cmp01));
    if (random.chance(0.5)) files.set(cmp01, (files.get(cmp01) + block).replaceAll('\n', '\r\n'));

    const after = fixed(files);
    const [was, now] = [pillars(files), pillars(after)];
    const unquoted = (pillar) => pillar.replaceAll('"', '').toLowerCase();
    expect([...now.keys()], `seed ${seed}`).toEqual([...was.keys()]);
    for (const [name, pillar] of was) {
      if (pillar === before.get(name)) expect(now.get(name), `seed ${seed}`).toBe(pillar);
      expect(unquoted(now.get(name)), `seed ${seed}`).toBe(unquoted(pillar));
    }
    for (const [file, text] of files) {
      if (after.get(file) === text) continue;
      expect(wordsOf(after.get(file)), `seed ${seed}`).toEqual(wordsOf(text));
      mended++;
    }
  }
  expect(mended).toBeGreaterThan(15);
}, 60_000);

describe('a fix that was asked for', () => {
  const fixesOf = (files, id) =>
    checkProject(projectFor(files)).flatMap((each) => (each.rule === id ? [each.fixLabel] : []));

  it('moves the node whose address was mistyped', () => {
    const files = replaced(clean, addresses, 'node01_address: 10.20.0.21', 'node01_address: 10.20.0.23');
    expect(fixesOf(files, 'duplicate-address')).toEqual([expect.stringMatching(/^Give cmp01 /)]);
  });

  it('does not readdress a node beside its copy', () => {
    const files = new Map(clean).set(cmp01.replace('.yml', ' - Copy.yml'), clean.get(cmp01));
    expect(fixed(files, () => true)).toEqual(files);
  });

  it('does not merge two nodes that have one key', () => {
    const files = replaced(clean, declarations, 'kubernetes_compute_node03:', 'kubernetes_compute_node02:');
    expect(fixesOf(files, 'duplicate-key')).toEqual([undefined]);
  });
});

describe('what was added to a generated node file', () => {
  const text = (clean.get(cmp01) + block)
    .replace('  _param:\n', '  _param:\n    rack: r7 # upstairs\n')
    .replace('parameters:', '- cluster.demo.extra # mine\nparameters:')
    .replaceAll('\n', '\r\n');
  const files = new Map(clean).set(cmp01, text).set(`${folder}extra.yml`, '');

  it('survives the fix for a stale file', () => {
    const stale = replaced(files, addresses, '10.20.0.21', '10.20.0.29');
    expect(fixed(stale, () => true).get(cmp01)).toBe(text.replace('10.20.0.21', '10.20.0.29'));
  });

  it('survives a new name and address', () => {
    const updates = [{ node: 'cmp01', hostname: 'wrk01', addresses: { control: '10.20.0.29' } }];
    expect(changed(files, updateNodes, { updates }).get(cmp01.replace('cmp01', 'wrk01'))).toBe(
      text.replace('10.20.0.21', '10.20.0.29').replace('cmp01', 'wrk01'),
    );
  });

  it('survives its declaration being cut and pasted back', () => {
    const write = (draft, content) => (draft.write(declarations, content), '');
    const whole = files.get(declarations);
    const without = whole.replace(/^( +)kubernetes_compute_node0[12]:\n(\1 .*\n)+/gm, '');
    const cut = changed(files, write, without);
    expect(cut.has(cmp01.replace('cmp01', 'cmp02'))).toBe(false);
    expect(pillarOf(cut, 'cmp01').backup).toEqual({ hour: 3 });
    expect(changed(cut, write, whole)).toEqual(files);
  });
});
