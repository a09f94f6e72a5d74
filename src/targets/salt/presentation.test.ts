import { describe, expect, it } from 'vitest';
import { cluster, FormSession, node, role } from '../../test-support/form-session';
import { labModel } from '../../test-support/lab-model';
import { screenOfPath } from '../presentation';
import { saltPresentation } from './presentation';
import { salt } from './target';

const { forms } = salt;

describe.each([
  ['cluster', cluster],
  ['interfaces', role('compute')],
  ['interfaces', node('ctl02')],
  ['routes', role('control')],
  ['docker', cluster],
  ['docker', node('ctl02')],
  ['kubelet', role('control')],
])('each field of the %s form, for %j,', (name, scope) => {
  const { fields } = new FormSession(labModel(), forms[name], scope);

  it('has help, and a link to its key leads to this screen', () => {
    expect(fields.filter(({ help }) => !help)).toEqual([]);
    const keys = fields.flatMap(({ paths }) => paths.slice(0, 1));
    expect(keys.filter((key) => screenOfPath(saltPresentation, key.split(':')) !== name)).toEqual([]);
  });
});

it.each([
  ['kubernetes:pool:network:calico:enabled', 'engine'],
  ['etcd:server:setup:calico:key', 'engine'],
  ['opencontrail:compute:bind', 'engine'],
  ['_param:kubernetes_flannel_image', 'engine'],
  ['_param:calico_private_network', 'engine'],
  ['linux:network:interface:ens3:route:default', 'routes'],
  ['linux:system:repo', undefined],
])('a link to %s leads to the screen %s', (key, screen) => {
  expect(screenOfPath(saltPresentation, key.split(':'))).toBe(screen);
});
