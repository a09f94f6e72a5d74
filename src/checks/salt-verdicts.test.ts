import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { modelOf } from '../project/model';
import { openProject } from '../targets/all-targets';
import { unmetNeeds } from '../targets/salt/needs/unmet-needs';
import { saltCluster } from '../test-support/clusters';
import { sharedPath } from '../test-support/environment';
import { readFolder } from '../test-support/folders';
import { toPlain } from '../test-support/to-plain';
import { parseYaml } from '../yaml/parse';
import { fromPlain } from '../yaml/plain';
import { printYaml } from '../yaml/print';
import { dig, isList, isMapping } from '../yaml/value';
import { checkProject } from './check-project';

const data = (name) =>
  readFileSync(new URL(`../targets/salt/needs/test-data/${name}`, import.meta.url), 'utf8');
const variants = toPlain(parseYaml(data('variants.yml')).value);
/** From scripts/trials/salt-keys.py. Each letter is a change to a key, in capitals where Salt fails on it. */
const record = JSON.parse(data('verdicts.json'));
const upstream = sharedPath('models/upstream-base');
const every = Number(process.env.EVERY ?? 20);
const formulas = ['kubernetes', 'linux', 'docker', 'etcd', 'haproxy', 'keepalived'];
const values = { r: undefined, e: null, t: 'x', n: 7, l: ['x'], m: fromPlain({ x: 'y' }) };

function merged(base, top) {
  if (!isMapping(base) || !isMapping(top)) return top;
  return new Map([...base, ...[...top].map(([key, value]) => [key, merged(base.get(key), value)])]);
}

function changed(holder, [step, ...rest], value) {
  const inner = rest.length > 0 ? changed(dig(holder, step), rest, value) : value;
  if (isList(holder)) return inner === undefined ? holder.slice(1) : holder.with(0, inner);
  const entries = new Map(holder).set(step, inner);
  if (inner === undefined) entries.delete(step);
  return entries;
}

const projects = new Map();

function pillarOf({ engine = 'calico', layout = 'two-nic', base, node = 'ctl01', adds = {} }) {
  const kind = [engine, layout, base].join();
  if (!projects.has(kind)) {
    const files = [...saltCluster({ name: 'demo', engine, layout })];
    const own = files.filter(([file]) => !/^classes\/(system|service)\//.test(file));
    projects.set(kind, openProject(modelOf(new Map(base ? [...own, ...readFolder(upstream)] : files))));
  }
  const pillar = merged(projects.get(kind).resolve(`${node}.demo.local`).parameters, fromPlain(adds));
  return new Map([...pillar].filter(([name]) => formulas.includes(name)));
}

/** The recorded changes to keys that the pillar still has. */
function casesOf(name, pillar) {
  return Object.entries(record[name]).flatMap(([holder, verdicts]) =>
    verdicts.split(' ').flatMap((verdict) => {
      const [key, letters] = verdict.split('=');
      const path = [...holder.split(':').filter(Boolean), key].map((step) => (step === '0' ? 0 : step));
      const old = dig(pillar, ...path);
      return [...(old === undefined ? '' : letters)].map((letter) => {
        const change = letter.toLowerCase();
        return {
          name: `${path.join(':')} ${change}`,
          change,
          isRefused: letter !== change,
          pillar: changed(pillar, path, change === 'f' ? !old : values[change]),
        };
      });
    }),
  );
}

function errorsIn(pillar) {
  const node = printYaml(new Map([['parameters', pillar]]));
  return checkProject(openProject(modelOf(new Map([['nodes/ctl01.demo.local.yml', node]]))))
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message);
}

it('the record still fits the keys of new models', () => {
  const name = 'calico-control';
  expect(casesOf(name, pillarOf(variants[name])).length).toBeGreaterThan(1400);
});

it('a formula that is not among the node’s applications needs nothing', () => {
  const pillar = fromPlain({ haproxy: { proxy: { mode: 'tcp' } } });
  expect(unmetNeeds(pillar, ['linux'])).toEqual([]);
  expect(unmetNeeds(pillar, ['linux', 'haproxy'])).toMatchObject([{ path: ['haproxy', 'proxy', 'enabled'] }]);
});

describe.each(Object.keys(variants).filter((name) => upstream || !variants[name].base))(
  'real Salt on %s',
  (name) => {
    const pillar = pillarOf(variants[name]);
    const cases = casesOf(name, pillar);

    it('fails only where check has an error', () => {
      expect(unmetNeeds(pillar, [])).toEqual([]);
      const before = errorsIn(pillar);
      // A whole check is slow, so the table's own errors are followed through it only for a sample.
      const refused = cases
        .filter(({ isRefused }) => isRefused)
        .filter((each, index) => index % every === 0 || unmetNeeds(each.pillar, []).length === 0);
      const missed = refused.filter((each) => errorsIn(each.pillar).every((error) => before.includes(error)));
      expect(missed.map((each) => each.name)).toEqual([]);
    });

    // Salt also writes a list, or None, where a text belongs, and no program can use that.
    it('fails wherever a key is said to be absent or empty', () => {
      const accepted = cases.filter(({ isRefused, change }) => !isRefused && 'ref'.includes(change));
      const doubted = accepted.flatMap((each) =>
        unmetNeeds(each.pillar, []).map(({ message }) => `${each.name}: ${message}`),
      );
      expect(doubted.filter((message) => !message.includes('is empty, and Salt needs a text'))).toEqual([]);
    });
  },
);
