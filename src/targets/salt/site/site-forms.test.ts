import { expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { addNetwork } from '../../../edit/networks/add-network';
import { moveNetwork } from '../../../edit/networks/move-network';
import { addRack, removeRack } from '../../../edit/racks/rack-changes';
import { changed, pillarOf } from '../../../test-support/changed-model';
import { FormSession } from '../../../test-support/form-session';
import { demo, found, pillar, plant } from '../../../test-support/planted';
import { dockerProxyPath } from '../render/host/docker-proxy';
import { saltFirewallForm } from './firewall-form';
import { saltSignInForm } from './sign-in-form';

const url = 'http://proxy.example.org:3128';

it('gives Docker and apt a proxy, which the model’s ranges pass by, and takes it all away again', () => {
  const session = new FormSession(demo, saltFirewallForm).set('proxy', url);
  const { project } = session;
  const previews = project.render(project.resolve(project.findNode('cmp01').name).parameters);
  expect(previews.find(({ path }) => path === dockerProxyPath).text).toMatch(
    /HTTPS_PROXY=http:\/\/proxy\.example\.org:3128"\n.*NO_PROXY=localhost,.*10\.20\.0\.0\/24.*\.demo\.local.*10\.254\.0\.0\/16/,
  );
  expect(session.pillar('cfg01', 'linux:system:proxy:pkg')).toEqual({ enabled: true, http: url, https: url });
  expect(checkProject(project)).toEqual([]);
  const moved = changed(session.files, moveNetwork, { name: 'control', subnet: '10.30.0.0/24' });
  expect(pillarOf(moved, 'cmp01').docker.host.proxy.no_proxy).toContain('10.30.0.0/24');
  expect(session.set('proxy', '').files).toEqual(demo);
});

it('keeps what Docker reaches directly in line with racks and networks, beside the user’s own', () => {
  const session = new FormSession(demo, saltFirewallForm).set('proxy', url);
  const directIn = (files) => pillarOf(files, 'cmp01').docker.host.proxy.no_proxy;
  const own = [...directIn(session.files).filter((host) => host !== '::1'), 'registry.example.org'];
  const segments = { control: { subnet: '172.20.0.0/24' } };
  const racked = changed(session.set('no-proxy', own).files, addRack, { name: 'r1', nodes: [], segments });
  expect(directIn(racked)).toEqual([...own, '172.20.0.0/24']);
  expect(directIn(changed(racked, removeRack, { name: 'r1' }))).toEqual(own);
  const storage = { name: 'storage', subnet: '10.30.0.0/24' };
  expect(directIn(changed(session.files, addNetwork, storage))).toEqual([...own, storage.subnet]);
});

it('adds package mirrors and a CA to every host', () => {
  const line = 'deb https://mirror.example.org/ubuntu xenial main';
  const ca = '-----BEGIN CERTIFICATE-----\nTUlJQg==\n-----END CERTIFICATE-----';
  const session = new FormSession(demo, saltFirewallForm).set('package-mirrors', [line]).set('site-ca', ca);
  expect(session.pillar('cfg01', 'linux:system')).toMatchObject({
    repo: { site_mirror_1: { source: line } },
    ca_certificates: { site: ca },
  });
  expect(checkProject(session.project)).toEqual([]);
  expect(session.set('package-mirrors', []).set('site-ca', '').files).toEqual(demo);
});

it('gives time servers to systemd-timesyncd, or to the ntp formula where the hosts have that', () => {
  const servers = ['ntp1.example.org', '192.0.2.123'];
  const session = new FormSession(demo, saltFirewallForm).set('time-servers', servers);
  expect(session.pillar('cmp01', 'linux:system:file')).toMatchObject({
    '/etc/systemd/timesyncd.conf.d/site.conf': { contents: '[Time]\nNTP=ntp1.example.org 192.0.2.123\n' },
  });
  expect(session.field('time-servers').value).toEqual(servers);
  expect(checkProject(session.project)).toEqual([]);
  expect(session.set('time-servers', []).files).toEqual(demo);

  const withNtp = plant(pillar({ 'ntp:client:enabled': true }, 'infra/init.yml'));
  const ntp = new FormSession(withNtp, saltFirewallForm).set('time-servers', servers);
  expect(ntp.pillar('cmp01', 'ntp:client:strata')).toEqual(servers);
});

it('sets the API server’s OIDC flags together, and empties a binding whose groups have gone', () => {
  const session = new FormSession(demo, saltSignInForm).set('oidc-issuer-url', 'https://id.example.org');
  expect(session.pillar('ctl01', 'kubernetes:master:apiserver:daemon_opts')).toMatchObject({
    'oidc-client-id': 'kubernetes',
    'oidc-groups-prefix': 'oidc/',
  });
  expect(new FormSession(session.files, saltSignInForm).set('oidc-issuer-url', '').files).toEqual(demo);
  const subjects = () => session.pillar('ctl01', 'kubernetes:control:role:view:binding:sign-in-view:subject');
  session.set('role:view', ['staff', 'org:blue']).set('role:view', ['org:blue']);
  expect(subjects()).toEqual({ 'oidc/org:blue': { kind: 'Group' } });
  expect(session.field('role:view').value).toEqual(['org:blue']);
  expect(checkProject(session.project)).toEqual([]);
  session.set('role:view', []);
  expect(subjects()).toEqual({});
});

it('beyond-the-formulas', () => {
  expect(found('beyond-the-formulas')).toMatchObject([{ message: expect.stringContaining('containerd') }]);
  const apart = plant(pillar({ 'nic:ens4:netmask': '255.255.255.128' }), demo);
  expect(found('beyond-the-formulas', apart)).toMatchObject([
    { at: [expect.any(String), 'calico_ipip_mode: Never'] },
  ]);
});
