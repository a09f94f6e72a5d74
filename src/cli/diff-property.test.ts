import { applyPatch } from 'diff';
import { expect, it } from 'vitest';
import { modelOf } from '../project/model';
import { openProject } from '../targets/all-targets';
import { kubeadmCluster, saltCluster } from '../test-support/clusters';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { compareModels } from '../views/diff/compare-models';
import { diffJson } from './diff-json';

const models = {
  kubeadm: kubeadmCluster({ layout: 'bond-vlan' }),
  Salt: saltCluster({ layout: 'bond-vlan' }),
};

const isValue = (line) => /^ +[\w-]+: \S/.test(line);

/** Each changes the lines of a file in place, at a line that holds a value. */
const lineEdits = [
  (lines, at, random) =>
    (lines[at] = lines[at].replace(/\d+(?=\D*$)/, (number) => Number(number) + 1 + random.below(3))),
  (lines, at) =>
    (lines[at] = lines[at].replace(
      /true|false|\w$/,
      (word) => ({ true: 'false', false: 'true' })[word] ?? `${word}x`,
    )),
  (lines, at) => lines.splice(at, 1),
  (lines, at) => isValue(lines[at + 1]) && lines.splice(at, 2, lines[at + 1], lines[at]),
  (lines, at) => lines.splice(at, 0, '# A comment'),
];

function edited(model, random) {
  const files = new Map(model);
  const own = [...files.keys()].filter(
    (file) => /^(classes\/cluster|nodes)\//.test(file) && files.get(file).split('\n').some(isValue),
  );
  for (const file of random.several(2, 6, () => random.pick(own))) {
    const lines = model.get(file).split('\n');
    random.pick(lineEdits)(lines, random.pick([...lines.keys()].filter((at) => isValue(lines[at]))), random);
    if (file.startsWith('nodes/') && random.chance(0.2)) files.delete(file);
    else files.set(file, lines.join('\n'));
  }
  return files;
}

/** Every node's files, each node from a project of its own, so that nothing is shared or skipped. */
function fullRender(files) {
  const project = openProject(modelOf(files));
  return Object.fromEntries(
    project.nodes.map(({ name }) => {
      const own = openProject(modelOf(files));
      const previews = own.render(own.resolve(name).parameters).filter(({ text }) => text !== undefined);
      return [name, Object.fromEntries(previews.map(({ path, text }) => [path, text]))];
    }),
  );
}

function diffOf(before, after) {
  const job = compareModels(openProject(modelOf(before)), openProject(modelOf(after)), {
    isUngrouped: true,
    revealSecrets: true,
  });
  let step = job.next();
  while (!step.done) step = job.next();
  return JSON.parse(diffJson(step.value));
}

it.each(Object.entries(models))('the diff turns one full render into the other: %s', (_, model) => {
  const original = { files: model, nodes: fullRender(model) };
  let changedFiles = 0;
  for (const seed of seeds(20)) {
    const random = seededRandom(seed);
    const files = edited(model, random);
    const [before, after] = random.shuffled([original, { files, nodes: fullRender(files) }]);
    const diff = diffOf(before.files, after.files);
    for (const name of new Set([before.nodes, after.nodes, diff].flatMap(Object.keys))) {
      const [old, now, told] = [before.nodes[name], after.nodes[name], diff[name]];
      const about = `seed ${seed}, ${name}`;
      expect(told?.status ?? 'changed', about).toBe(!old ? 'added' : !now ? 'removed' : 'changed');
      const differing = Object.keys({ ...old, ...now }).filter((path) => old?.[path] !== now?.[path]);
      expect(Object.keys(told?.files ?? {}).sort(), about).toEqual(differing.sort());
      for (const path of differing)
        expect(applyPatch(old?.[path] ?? '', told.files[path]), about).toBe(now?.[path] ?? '');
      expect(told?.effects, about).not.toEqual([]);
      changedFiles += differing.length;
    }
  }
  expect(changedFiles).toBeGreaterThan(20);
});
