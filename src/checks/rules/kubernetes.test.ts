import { expect, it } from 'vitest';
import { createCluster } from '../../targets/create-cluster';
import { labModel } from '../../test-support/lab-model';
import { demo, exampleOf, pillar, plant, report } from '../../test-support/planted';

it('even-etcd-members', () => {
  expect(report('even-etcd-members')).toMatchInlineSnapshot(`
    "warning: etcd has an even number of members, 2 (ctl01 and ctl02), so it survives no more failures than with 1.
      at planted.yml | ~members:
      on ctl01 ctl02 ctl03"
  `);
  expect(report('even-etcd-members', createCluster({ name: 'demo', control: 5 }))).toBe('');
});

it('etcd-member-list', () => {
  expect(report('etcd-member-list')).toMatchInlineSnapshot(`
    "error: The etcd member ctl01 is listed twice, so etcd does not start.
      at planted.yml | - { name: ctl01, host: 10.20.0.11 }
      on ctl01 ctl02 ctl03"
  `);
  expect(report('etcd-member-list', exampleOf('even-etcd-members'))).toMatchInlineSnapshot(`
    "error: ctl03 runs etcd but is not among its members (ctl01 and ctl02), so etcd does not start there.
      at planted.yml | ~members:
      on ctl03"
  `);
  expect(report('etcd-member-list', createCluster({ name: 'demo', control: 1 }))).toBe('');
});

it('etcd-proxy-false', () => {
  expect(report('etcd-proxy-false')).toMatchInlineSnapshot(`
    "error: etcd:server:proxy is false, which turns the proxy on, so this node is no etcd member.
      at planted.yml | proxy: false
      on ctl01 ctl02 ctl03
      fix: Remove proxy (mends it)"
  `);
  expect(report('etcd-proxy-false', pillar({ 'etcd:server:proxy': 'true' }))).toBe('');
});

it('network-engine-count', () => {
  expect(report('network-engine-count')).toMatchInlineSnapshot(`
    "error: Two network engines are enabled, calico and flannel, so their CNI files compete for the pods.
      at planted.yml | enabled: true
      on ctl01 ctl02 ctl03"
  `);
  expect(report('network-engine-count', pillar({ '_param:kubernetes_calico_enabled': 'false' })))
    .toMatchInlineSnapshot(`
    "error: No network engine (calico, flannel or opencontrail) is enabled under kubernetes:master:network, so pods get no network.
      at planted.yml | kubernetes_calico_enabled: false
      on ctl01 ctl02 ctl03"
  `);
  expect(
    report(
      'network-engine-count',
      pillar({
        'kubernetes:pool:network:flannel:enabled': 'true',
        'kubernetes:pool:network:genie:enabled': 'true',
      }),
    ),
  ).toBe('');
});

it('engine-key-conflict', () => {
  expect(report('engine-key-conflict')).toMatchInlineSnapshot(`
    "error: engine: calico makes formula 2018.11 look for the old image keys, so Salt cannot compile the node.
      at planted.yml | engine: calico
      on ctl01 ctl02 ctl03
      fix: Change it to none (mends it)"
  `);
  expect(report('engine-key-conflict', pillar({ 'kubernetes:pool:network:engine': 'flannel' })))
    .toMatchInlineSnapshot(`
      "error: engine: flannel is ignored by formula 2018.11, so no CNI file is written.
        at planted.yml | engine: flannel
        on ctl01 ctl02 ctl03
        fix: Change it to none (mends it)"
    `);
  expect(report('engine-key-conflict', pillar({ 'kubernetes:pool:network:engine': 'none' }))).toBe('');
});

it('flat-network-layout', () => {
  expect(report('flat-network-layout', labModel())).toMatchInlineSnapshot(`
    "warning: The network keys are laid out for formula 2017.09 (engine: calico), so formula 2018.11 cannot deploy these nodes.
      at classes/cluster/lab/kubernetes/compute.yml | engine: calico
      on cmp01 cmp02 cmp03 ctl01 ctl02 ctl03 spare-example
      fix: Migrate to the layout of 2018.11 (mends it)"
  `);
  expect(report('flat-network-layout', demo)).toBe('');
});

it('refused-kubelet-flag', () => {
  expect(report('refused-kubelet-flag')).toMatchInlineSnapshot(`
    "error: Kubelet 1.11 refuses --max-pod: there is no such flag, and the nearest is --max-pods, so it does not start.
      at planted.yml | max-pod: 60
      on ctl01 ctl02 ctl03"
  `);
  expect(
    report('refused-kubelet-flag', pillar({ '_param:kubernetes_version': 'v1.24.0' }, 'kubernetes/init.yml')),
  ).toMatchInlineSnapshot(`
    "error: Kubelet 1.24.0 refuses the formula’s --allow-privileged, --node-labels, --network-plugin and --cni-bin-dir, so it does not start.
      at kubernetes/init.yml | kubernetes_version: v1.24.0
      on cmp01 cmp02 ctl01 ctl02 ctl03"
  `);
  expect(
    report('refused-kubelet-flag', pillar({ 'kubernetes:master:kubelet:daemon_opts:max-pods': 60 })),
  ).toBe('');
});

it('unsupported-version', () => {
  expect(report('unsupported-version')).toMatchInlineSnapshot(`
    "error: With Kubernetes 1.13.0 the API server refuses the formula’s --etcd-quorum-read, so it does not start.
      at planted.yml | kubernetes_version: v1.13.0
      on ctl01 ctl02 ctl03"
  `);
  expect(report('unsupported-version', pillar({ '_param:kubernetes_version': 'v1.12.4' }))).toBe('');
});

it('ignored-kubelet-options', () => {
  expect(report('ignored-kubelet-options')).toMatchInlineSnapshot(`
    "warning: Control nodes ignore kubernetes:pool:kubelet:daemon_opts, so their kubelet does not get --max-pods=60.
      at planted.yml | max-pods: 60
      on ctl01 ctl02 ctl03
      fix: Set max-pods under master too (mends it)"
  `);
  expect(
    report(
      'ignored-kubelet-options',
      pillar({
        'kubernetes:pool:kubelet:daemon_opts:max-pods': 60,
        'kubernetes:master:kubelet:daemon_opts:max-pods': 60,
      }),
    ),
  ).toBe('');
});

it('control-plane-options', () => {
  expect(report('control-plane-options')).toMatchInlineSnapshot(`
    "error: kubernetes:master:scheduler:daemon_opts sets profiling, and with any flag there Salt cannot compile the control node.
      at planted.yml | daemon_opts:
      on ctl01 ctl02 ctl03
      fix: Remove daemon_opts (mends it)"
  `);
  expect(
    report('control-plane-options', pillar({ 'kubernetes:master:apiserver:daemon_opts:profiling': 'false' })),
  ).toBe('');
});

it('unset-switch', () => {
  expect(
    report(
      'unset-switch',
      new Map([...demo].map(([file, text]) => [file, text.replace(/^ +container: false\n/gim, '')])),
    ),
  ).toMatchInlineSnapshot(`
    "warning: kubernetes:pool:container is not set, which the formula takes as true, so kube-proxy runs as a static pod instead of a service.
      at kubernetes/common.yml | pool:
      on cmp01 cmp02 ctl01 ctl02 ctl03
    warning: kubernetes:master:container is not set, which the formula takes as true, so the API server, scheduler and controller manager run as static pods instead of services.
      at kubernetes/control.yml | master:
      on ctl01 ctl02 ctl03"
  `);
  expect(report('unset-switch', demo)).toBe('');
});

it('opencontrail-version', () => {
  expect(
    report(
      'opencontrail-version',
      plant(exampleOf('opencontrail-version'), createCluster({ name: 'demo', engine: 'opencontrail3' })),
    ),
  ).toMatchInlineSnapshot(`
    "error: OpenContrail’s version is the text "3.0" under master, and the formula finds no templates for it or fails to compare it; leave it unset for 3.
      at planted.yml | version: '3.0'
      on ctl01 ctl02 ctl03
      fix: Remove version (mends it)"
  `);
  expect(
    report(
      'opencontrail-version',
      plant(
        pillar({ 'kubernetes:master:network:opencontrail:version': 4 }),
        createCluster({ name: 'demo', engine: 'opencontrail4' }),
      ),
    ),
  ).toMatchInlineSnapshot(`
    "error: OpenContrail’s version is the number 4 under master, and the formula finds no templates for it or fails to compare it; write 4.0.
      at planted.yml | version: 4
      on ctl01 ctl02 ctl03
      fix: Write 4.0 (mends it)"
  `);
  expect(report('opencontrail-version', createCluster({ name: 'demo', engine: 'opencontrail4' }))).toBe('');
});

it('pod-range-not-applied', () => {
  expect(report('pod-range-not-applied')).toMatchInlineSnapshot(`
    "warning: The pod range 10.128.0.0/16 is stored under a Calico 2 key, which Calico 3 does not read, so that key has no effect.
      at planted.yml | key: /calico/v1/ipam/v4/pool/10.128.0.0-16
      on ctl01 ctl02 ctl03
      fix: Apply the range as an IPPool (mends it)"
  `);
  expect(
    report(
      'pod-range-not-applied',
      `${exampleOf('pod-range-not-applied')}\n  _param:\n    kubernetes_calico_image: calico/node:v2.6.9`,
    ),
  ).toBe('');
});

it('placeholder-secret', () => {
  expect(report('placeholder-secret')).toMatchInlineSnapshot(`
    "warning: kubernetes_admin_password is commonly used or left from a template, so anyone can guess it.
      at planted.yml | kubernetes_admin_password: changeme
      on ctl01 ctl02 ctl03
      fix: Generate a new secret (mends it)"
  `);
  expect(
    report('placeholder-secret', pillar({ '_param:kubernetes_admin_password': 'passworded-Kx81' })),
  ).toBe('');
});
