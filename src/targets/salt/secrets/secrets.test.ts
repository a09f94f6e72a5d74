import { expect, test } from 'vitest';
import { changed, outcomeOf, projectOf } from '../../../test-support/changed-model';
import { saltCluster } from '../../../test-support/clusters';
import { findSecrets } from './find-secrets';
import { regenerateSecrets } from './regenerate-secrets';

const file = 'classes/cluster/demo/infra/secrets.yml';
const created = saltCluster();
const secretsOf = (files) =>
  Object.fromEntries(findSecrets(projectOf(files)).map(({ name, value }) => [name, value]));

test('no secret is used twice, in one cluster or in two', () => {
  const values = [created, saltCluster()].flatMap((files) => Object.values(secretsOf(files)));
  expect(new Set(values).size).toBe(18);
  for (const value of values) expect(value).toMatch(/^[a-z][a-z\d]{31}$/i);
});

test('regenerating one secret changes its line alone', () => {
  const old = secretsOf(created).etcd_initial_token;
  const after = changed(created, regenerateSecrets, { names: ['etcd_initial_token'] });
  const fresh = secretsOf(after).etcd_initial_token;
  expect(fresh).not.toBe(old);
  expect(after).toEqual(new Map(created).set(file, created.get(file).replace(old, fresh)));
});

test('references, hashes of an unknown kind and the credentials of other systems are kept', () => {
  const kept = [
    'other_token: ${_param:etcd_initial_token}',
    'web_password: plain',
    'web_password_hash: hashed',
    'kubernetes_openstack_provider_cloud_password: theirs',
  ]
    .map((line) => `    ${line}\n`)
    .join('');
  const after = changed(new Map(created).set(file, created.get(file) + kept), regenerateSecrets, {});
  expect(after.get(file).endsWith(kept)).toBe(true);
  for (const value of Object.values(secretsOf(created))) expect(after.get(file)).not.toContain(value);
});

test('an unknown name is refused', () => {
  expect(outcomeOf(created, regenerateSecrets, { names: ['cluster_name'] })).toMatchObject({
    ok: false,
    message: expect.stringContaining('cluster_name'),
  });
});
