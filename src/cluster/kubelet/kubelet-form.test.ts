import { describe, expect, it } from 'vitest';
import { FormSession, role } from '../../test-support/form-session';
import { labModel } from '../../test-support/lab-model';
import { createCluster } from '../scaffold/create-cluster';
import { kubeletForm } from './kubelet-form';

describe.each([
  ['a new cluster', createCluster()],
  ['a model in which control includes compute', labModel()],
])('the kubelet form on %s', (_, files) => {
  it('gives extra flags to control nodes too, and takes them away', () => {
    const session = new FormSession(files, kubeletForm).set('flags', [{ key: 'max-pods', value: '50' }]);
    expect(session.pillar('cmp01', 'kubernetes:pool:kubelet:daemon_opts')).toEqual({ 'max-pods': 50 });
    expect(session.pillar('ctl01', 'kubernetes:pool:kubelet:daemon_opts')).toEqual({ 'max-pods': 50 });
    expect(session.pillar('ctl01', 'kubernetes:master:kubelet:daemon_opts')).toEqual({ 'max-pods': 50 });
    expect(session.set('flags', []).changes).toEqual({});
  });

  it('binds to another network, and leaves etcd where it is', () => {
    const session = new FormSession(files, kubeletForm);
    expect(session.field('address').value).toEqual({ reference: '_param:single_address' });
    session.set('address', { reference: '_param:deploy_address' });
    const { deploy_address, single_address } = session.pillar('ctl02', '_param');
    expect(session.pillar('ctl02', 'kubernetes:master:kubelet:address')).toBe(deploy_address);
    expect(session.pillar('ctl02', 'etcd:server:bind:host')).toBe(single_address);
  });

  it('lets control nodes take pods with a real boolean', () => {
    const session = new FormSession(files, kubeletForm).set('schedulable', true);
    expect(session.pillar('ctl01', 'kubernetes:master:unschedulable')).toBe(false);
    expect(session.at(role('compute')).field('schedulable')).toBeUndefined();
  });

  it('refuses a frequency without its unit', () => {
    const flags = [{ key: 'sync-frequency', value: '10' }];
    expect(() => new FormSession(files, kubeletForm).set('flags', flags)).toThrow('Type 10s');
  });
});
