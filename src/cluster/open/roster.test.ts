import { expect, test } from 'vitest';
import { labModel } from '../../test-support/lab-model';
import { modelOf } from '../model';
import { openProject } from '../project';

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
  const later = openProject(model, earlier);
  expect(text).not.toBe(before.get(file));
  expect(listing(later)).toEqual(listing(openProject(model)));
  expect(later.findNode('odd').role !== roleOfOdd).toBe(changesRoles);
});
