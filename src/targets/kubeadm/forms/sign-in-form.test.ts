import { expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { checkProject } from '../../../checks/check-project';
import { kubeadmCluster } from '../../../test-support/clusters';
import { cluster, FormSession } from '../../../test-support/form-session';
import { exampleOf, found, pillar, plant } from '../../../test-support/planted';
import { deploymentOf } from '../../deployment';
import { nodePaths } from '../render/paths';
import { firewallForm } from './firewall-form';
import { signInForm } from './sign-in-form';

const model = kubeadmCluster();
const issuer = 'https://id.example.org/realms/lab';
const open = (files = model) => new FormSession(files, signInForm).set('signIn:issuer', issuer);
const documentsOf = ({ project }, path) =>
  parseAllDocuments(deploymentOf(project).get(path)).map((each) => each.toJS());
const onFirst = (path) => `nodes/ctl01.demo.local${path}`;
const apiServerOf = (session) => documentsOf(session, onFirst(nodePaths.kubeadm))[1].apiServer;

it('gives the API server the provider, in the version that it reads', () => {
  const session = open().set('signIn:usernameClaim', 'email');
  expect(checkProject(session.project)).toEqual([]);
  expect(apiServerOf(session).extraArgs).toContainEqual({
    name: 'authentication-config',
    value: nodePaths.authentication,
  });
  expect(documentsOf(session, onFirst(nodePaths.authentication))[0].jwt).toEqual([
    {
      issuer: { url: issuer, audiences: ['kubernetes'] },
      claimMappings: {
        username: { claim: 'email', prefix: 'oidc:' },
        groups: { claim: 'groups', prefix: 'oidc:' },
      },
    },
  ]);
  const old = open(kubeadmCluster({ kubernetesVersion: '1.33.1' }));
  expect(documentsOf(old, onFirst(nodePaths.authentication))[0].apiVersion).toMatch(/v1beta1$/);
});

it('binds each role once, makes only the namespaces that nothing else does, and lists what is to stay', () => {
  const namespaces = ['blue', 'kube-system'].map((key) => ({ key, value: 'edit' }));
  const session = open()
    .run('add-group', { group: '/staff', role: 'view' })
    .run('add-group', { group: 'org:Blue team', role: 'view' })
    .set('signIn:groups:org:Blue team:namespaces', namespaces);
  const objects = documentsOf(session, 'manifests/sign-in.yaml');
  expect(
    objects.map(({ kind, metadata, subjects }) => [kind, metadata.name, subjects?.map(({ name }) => name)]),
  ).toEqual([
    ['Namespace', 'blue', undefined],
    ['ClusterRoleBinding', 'sign-in:view', ['oidc:/staff', 'oidc:org:Blue team']],
    ['RoleBinding', 'sign-in:edit', ['oidc:org:Blue team']],
    ['RoleBinding', 'sign-in:edit', ['oidc:org:Blue team']],
  ]);
  session.run('remove-group:/staff').set('signIn:groups:org:Blue team:clusterRoles', []);
  expect(parse(deploymentOf(session.project).get('inventory.yml')).all.vars.cluster_derived).toMatchObject({
    'ClusterRoleBinding.rbac.authorization.k8s.io': [],
    'RoleBinding.rbac.authorization.k8s.io': ['blue/sign-in:edit', 'kube-system/sign-in:edit'],
  });
  expect(session.run('remove-group:org:Blue team').set('signIn:issuer', '').files).toEqual(model);
});

it.each([
  ['issuer', 'http://id.example.org'],
  ['issuer', `${issuer}/.well-known/openid-configuration`],
  ['prefix', 'system:'],
])('refuses the %s %s', (name, value) => {
  expect(() => open().set(`signIn:${name}`, value)).toThrow(/: Type a/);
});

it('has the API server use the proxy only for an issuer outside, and never with a password', () => {
  const session = open().at(cluster, firewallForm).set('firewall:proxy:url', 'http://proxy.example.org:3128');
  expect(apiServerOf(session).extraEnvs).toContainEqual({
    name: 'HTTPS_PROXY',
    value: 'http://proxy.example.org:3128',
  });
  session.set('firewall:proxy:username', 'me').set('firewall:proxy:passwordVariable', 'password');
  expect(found('broken-sign-in', session.files)).toMatchObject([
    { message: expect.stringMatching(/id\.example\.org/) },
  ]);
  session.set('firewall:proxy:direct', ['example.org']);
  expect(apiServerOf(session).extraEnvs).toBeUndefined();
  expect(checkProject(session.project)).toEqual([]);
});

it('broken-sign-in', () => {
  expect(found('broken-sign-in', plant(exampleOf('broken-sign-in'), model))).toMatchObject([
    { at: ['planted.yml', 'oidc-client-id: kubernetes'] },
  ]);
  const misnamed = plant(pillar({ 'kubeadm:signIn:groups:dev:namespaces:Blue_1': 'edit' }), open().files);
  expect(found('broken-sign-in', misnamed)).toMatchObject([{ at: ['planted.yml', 'Blue_1: edit'] }]);
});
