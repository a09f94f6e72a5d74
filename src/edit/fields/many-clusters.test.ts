import { expect, it } from 'vitest';
import { targetOf } from '../../targets/all-targets';
import { changed, pillarAt, projectOf, refused } from '../../test-support/changing';
import { kubeadmCluster, saltCluster } from '../../test-support/clusters';
import { resetFormField, setFormField } from './change-form';
import { allSections } from './form-view';
import { differingClusters, inChosenClusters } from './many-clusters';
import { viewForm } from './view-form';

const cluster = (make, name) => [...make({ name, domain: `${name}.example` })];
const shown = (project, name) => project.reopen({ ...project.model, cluster: name });
const repository = shown(
  projectOf(
    new Map([
      ...['a', 'b', 'c'].flatMap((name) => cluster(kubeadmCluster, name)),
      ...cluster(saltCluster, 'old'),
    ]),
  ),
  'a',
);
const address = { form: targetOf(repository).forms.kubelet, scope: { kind: 'role', role: 'compute' } };
const fieldsOf = (project) =>
  allSections(viewForm(project, address).sections).flatMap(({ fields }) => fields);
const maxPods = { ...address, id: fieldsOf(repository).find(({ label }) => label === 'Max pods').id };
const flags = { ...address, id: fieldsOf(repository).find(({ label }) => /flags/i.test(label)).id };
const set = (project, args) => changed(project, inChosenClusters(setFormField), args);
const maxPodsIn = (project) =>
  ['a', 'b', 'c'].map((name) => pillarAt(shown(project, name), 'cmp01', 'kubeadm:kubelet:maxPods'));

it('sets and resets a field in the chosen clusters, and in no other', () => {
  const after = set(repository, { ...maxPods, value: '64', alsoIn: ['c'] });
  expect(maxPodsIn(after)).toEqual([64, undefined, 64]);
  const reset = changed(after, inChosenClusters(resetFormField), { ...maxPods, alsoIn: ['c'] });
  expect(reset.model.files).toEqual(repository.model.files);
});

it('names the clusters that differ, and copies the value there', () => {
  const after = set(repository, { ...maxPods, value: '64', alsoIn: ['b'] });
  const differing = differingClusters(after, { ...address, alsoIn: ['b', 'c', 'old'] });
  expect([...differing].filter(([, names]) => names.length > 0)).toContainEqual([maxPods.id, ['c']]);
  expect(maxPodsIn(set(after, { ...maxPods, value: '64', alsoIn: ['c'], isCopy: true }))).toEqual([
    64, 64, 64,
  ]);
});

it('changes a list alike, so that each cluster keeps the items that are its own', () => {
  const [own, shared, added] = [
    ['v', '4'],
    ['root-dir', '/data'],
    ['vmodule', 'x=1'],
  ].map(([key, value]) => ({ key, value }));
  let project = set(repository, { ...flags, value: [shared], alsoIn: ['b'] });
  project = shown(set(shown(project, 'b'), { ...flags, value: [shared, own] }), 'a');
  project = set(project, { ...flags, value: [added], alsoIn: ['b'] });
  expect(fieldsOf(shown(project, 'b')).find(({ id }) => id === flags.id).value).toEqual([own, added]);
});

it('leaves a cluster of another target alone', () => {
  const { files } = set(repository, { ...maxPods, value: '64', alsoIn: ['old'] }).model;
  expect(files).toEqual(set(repository, { ...maxPods, value: '64' }).model.files);
});

it('changes none where one refuses, and names that one', () => {
  const file = 'classes/cluster/b/kubernetes/compute.yml';
  const broken = new Map(repository.model.files).set(file, `${repository.model.files.get(file)}\nx: [`);
  const args = { ...maxPods, value: '64', alsoIn: ['b', 'c'] };
  expect(refused(shown(projectOf(broken), 'a'), inChosenClusters(setFormField), args).message).toMatch(
    /^In b: /,
  );
});
