import { expect, test } from 'vitest';
import { applyEdits } from '../../reclass/files';
import { openProject } from '../../targets/all-targets';
import { saltCluster } from '../../test-support/clusters';
import { asRepository, labModel } from '../../test-support/lab-model';
import { seededRandom, seeds } from '../../test-support/seeded-random';
import { toJson } from '../../yaml/json';
import { modelOf } from '../model';

const init = 'classes/cluster/lab/kubernetes/init.yml';
const before = new Map(labModel())
  .set('nodes/odd.yml', 'classes:\n- cluster.lab.odd\n')
  .set('classes/cluster/lab/odd.yml', 'parameters: {}\n');
const listing = (project) => project.nodes.map((node) => [node, project.contentOf(node)]);

test.each([
  ['a comment', init, `${before.get(init)}# note\n`, false],
  ['a hostname', init, before.get(init).replace(': ctl02', ': boss'), false],
  [
    'a class that gives a role',
    'classes/cluster/lab/odd.yml',
    'parameters: {kubernetes: {pool: {enabled: true}}}',
    true,
  ],
  ['a node file', 'nodes/odd.yml', 'classes:\n- cluster.lab.kubernetes.control\n', true],
])('after an edit to %s, the nodes are those of a model opened afresh', (_, file, text, changesRoles) => {
  const earlier = openProject(modelOf(before));
  const roleOfOdd = earlier.findNode('odd').role;
  const model = { ...earlier.model, files: new Map(before).set(file, text) };
  const later = earlier.reopen(model);
  expect(text).not.toBe(before.get(file));
  expect(listing(later)).toEqual(listing(openProject(model)));
  expect(later.findNode('odd').role !== roleOfOdd).toBe(changesRoles);
});

test.each([
  ['a model with node files', before],
  ['a repository without them', asRepository(before)],
  ['a new cluster', saltCluster({ compute: 3 })],
])('in %s, they stay so through a series of edits to values', (_, files) => {
  const words = [
    '10.20.0.250',
    '172.16.10.250',
    'other',
    '2',
    'false',
    '${_param:cluster_name}',
    'cluster.lab.odd',
  ];
  const pillars = (project) => project.nodes.map(({ name }) => toJson(project.resolve(name).parameters));
  const seen = (project) => [
    listing(project),
    project.declarations,
    project.inventory.files,
    pillars(project),
  ];
  for (const seed of seeds(8)) {
    const { pick } = seededRandom(seed);
    let project = openProject(modelOf(files));
    for (let round = 0; round < 12; round++) {
      const [file, text] = pick(
        [...project.model.files].filter(([path]) => /^(nodes|classes\/cluster)/.test(path)),
      );
      const value = pick([...text.matchAll(/(?<=: |- )\S+$/gm)]);
      if (!value) continue;
      seen(project);
      const edited = text.slice(0, value.index) + pick(words) + text.slice(value.index + value[0].length);
      project = project.reopen({
        ...project.model,
        files: applyEdits(project.model.files, new Map([[file, edited]])),
      });
      expect(seen(project), `seed ${seed}, ${file}`).toEqual(seen(openProject(project.model)));
    }
  }
});

test('a setting of reclass that renames the nodes is followed', () => {
  const withConfig = (text) =>
    modelOf(new Map(before).set('nodes/rack/a.yml', '').set('reclass-config.yml', text));
  const earlier = openProject(withConfig('compose_node_name: false'));
  expect(earlier.findNode('a').name).toBe('a');
  const later = earlier.reopen({ ...earlier.model, files: withConfig('compose_node_name: true').files });
  expect(later.nodes.map(({ name }) => name)).toContain('rack.a');
});
