import { expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { checkProject } from '../../../checks/check-project';
import { kubeadmCluster } from '../../../test-support/clusters';
import { FormSession } from '../../../test-support/form-session';
import { overviewOf } from '../../../views/overview';
import { deploymentOf } from '../../deployment';
import { kubeadm } from '../target';
import { nodePaths } from './paths';

const model = kubeadmCluster({ engine: 'cilium' });
const onLoopback = () => new FormSession(model, kubeadm.forms.cluster).set('endpoint:balancer', 'loopback');
const clusterIn = (folder) =>
  parseAllDocuments(folder.get(`nodes/ctl01.demo.local${nodePaths.kubeadm}`))[1].toJS();

it('gives every node an HAProxy on its loopback, and none a virtual address', () => {
  const { project } = onLoopback();
  const folder = deploymentOf(project);
  expect(checkProject(project)).toEqual([]);
  for (const { name } of project.nodes)
    expect(folder.get(`nodes/${name}${nodePaths.haproxy}`)).toMatch(
      /bind 127\.0\.0\.1:8443\n[^]*server ctl03 10\.20\.0\.13:6443/,
    );
  expect([...folder.keys()].filter((path) => path.includes('keepalived'))).toEqual([]);
  expect(clusterIn(folder).controlPlaneEndpoint).toBe('127.0.0.1:8443');
  expect(parse(folder.get('charts/cilium/values.yaml'))).toMatchObject({
    k8sServiceHost: '127.0.0.1',
    k8sServicePort: 8443,
  });
  expect(parse(folder.get('inventory.yml')).all.vars).toMatchObject({
    api_endpoint: '127.0.0.1:8443',
    admin_endpoint: '10.20.0.11:6443',
  });
  expect(overviewOf(project).summary.loopbackPort).toBe('8443');
});

it('puts the name for admins in their kubeconfig and in the certificate', () => {
  const { project } = onLoopback()
    .set('endpoint:adminHost', 'api.example.org')
    .set('cluster:apiServer:certSANs', ['old.example.org']);
  const folder = deploymentOf(project);
  expect(parse(folder.get('inventory.yml')).all.vars.admin_endpoint).toBe('api.example.org:6443');
  expect(clusterIn(folder).apiServer.certSANs).toEqual(['api.example.org', 'old.example.org']);
});

it('refuses a port that is taken, and goes back to keepalived as it was', () => {
  expect(() => onLoopback().set('endpoint:port', '6443')).toThrow('The API server has port 6443');
  expect(onLoopback().set('endpoint:balancer', 'keepalived').files).toEqual(model);
});
