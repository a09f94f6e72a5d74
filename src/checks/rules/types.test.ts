import { expect, it } from 'vitest';
import { labModel } from '../../test-support/lab-model';
import { pillar, replaced, report } from '../../test-support/planted';

it('text-for-boolean', () => {
  expect(report('text-for-boolean')).toMatchInlineSnapshot(`
    "warning: kubernetes:master:unschedulable is the text "false", not a boolean, so the formula takes it as true.
      at planted.yml | unschedulable: 'false'
      on ctl01 ctl02 ctl03
      safe fix: Write false without quotes (mends it)"
  `);
  expect(report('text-for-boolean', pillar({ 'docker:host:options:iptables': '"no"' })))
    .toMatchInlineSnapshot(`
    "error: docker:host:options:iptables is the text "no", not a boolean, so daemon.json gets a string, and Docker does not start.
      at planted.yml | iptables: "no"
      on ctl01 ctl02 ctl03
      safe fix: Write false without quotes (mends it)"
  `);
  expect(report('text-for-boolean', pillar({ 'kubernetes:master:unschedulable': 'no' }))).toBe('');
});

it('text-for-list', () => {
  expect(report('text-for-list')).toMatchInlineSnapshot(`
    "error: docker:host:insecure_registries is the text "registry.lab", not a list, so the formula splits it into characters.
      at planted.yml | insecure_registries: registry.lab
      on ctl01 ctl02 ctl03
      safe fix: Make it a list (mends it)"
  `);
  expect(report('text-for-list', pillar({ 'linux:network:resolv:search': 'a.lab b.lab' })))
    .toMatchInlineSnapshot(`
      "error: linux:network:resolv:search is the text "a.lab b.lab", not a list, so the formula splits it into characters.
        at planted.yml | search: a.lab b.lab
        on ctl01 ctl02 ctl03
        fix: Make it a list (mends it)"
    `);
  expect(report('text-for-list', pillar({ 'docker:host:insecure_registries': '[registry.lab]' }))).toBe('');
});

it('wrong-type', () => {
  expect(report('wrong-type', pillar({ 'reclass:storage:class_mapping:any:expression': '[all]' }))).toBe('');
  expect(report('wrong-type')).toMatchInlineSnapshot(`
    "error: linux:network:interface:ens4:mtu is the text "jumbo", and the formula needs a whole number there to write a working file.
      at planted.yml | mtu: jumbo
      on ctl01 ctl02 ctl03"
  `);
  expect(report('wrong-type', pillar({ 'docker:host:options:log-driver': 'off' }))).toMatchInlineSnapshot(`
    "error: docker:host:options:log-driver is the boolean false, and the formula needs a text there to write a working file.
      at planted.yml | log-driver: off
      on ctl01 ctl02 ctl03"
  `);
  expect(report('wrong-type', pillar({ 'nic:ens4:mtu': '"9000"' }))).toBe('');
});

it('read-as-number', () => {
  expect(report('read-as-number')).toMatchInlineSnapshot(`
    "warning: YAML reads hwaddr: 52:54:00:12:34:56 in base 60, so the node gets 41135085296 instead.
      at planted.yml | hwaddr: 52:54:00:12:34:56
      on ctl01 ctl02 ctl03
      safe fix: Put 52:54:00:12:34:56 in quotes (mends it)"
  `);
  expect(report('read-as-number', pillar({ '_param:chart_version': '1.10', '_param:file_mode': '0644' })))
    .toMatchInlineSnapshot(`
      "warning: YAML reads chart_version: 1.10 as a fraction, so the node gets 1.1 instead.
        at planted.yml | chart_version: 1.10
        on ctl01 ctl02 ctl03
        safe fix: Put 1.10 in quotes (mends it)
      warning: YAML reads file_mode: 0644 as octal, so the node gets 420 instead.
        at planted.yml | file_mode: 0644
        on ctl01 ctl02 ctl03
        fix: Put 0644 in quotes (mends it)"
    `);
  expect(
    report(
      'read-as-number',
      pillar({ '_param:chart_version': '"1.10"', '_param:ratio': '1.50', '_param:size': '4.0' }),
    ),
  ).toBe('');
});

it('unknown-key', () => {
  expect(report('unknown-key')).toMatchInlineSnapshot(`
    "warning: No formula reads kubernetes:master:kubelet:fail_on_swp, so it has no effect; did you mean fail_on_swap?
      at planted.yml | fail_on_swp: false
      on ctl01 ctl02 ctl03
      fix: Rename fail_on_swp to fail_on_swap (mends it)"
  `);
  expect(report('unknown-key', pillar({ 'docker:host:options:storage_driver': 'overlay2' })))
    .toMatchInlineSnapshot(`
      "error: Docker has no option storage_driver, and does not start with it; did you mean storage-driver?
        at planted.yml | storage_driver: overlay2
        on ctl01 ctl02 ctl03
        fix: Rename storage_driver to storage-driver (mends it)"
    `);
  expect(report('unknown-key', pillar({ 'kubernetes:master:fail_on_swap': 'false' }))).toMatchInlineSnapshot(`
    "warning: No formula reads kubernetes:master:fail_on_swap, so it has no effect; it may belong at kubernetes:master:kubelet:fail_on_swap.
      at planted.yml | fail_on_swap: false
      on ctl01 ctl02 ctl03"
  `);
  expect(report('unknown-key', pillar({ 'kubernets:pool:verbosity': 4 }))).toMatchInlineSnapshot(`
    "warning: No formula reads kubernets, so it has no effect; did you mean kubernetes?
      at planted.yml | kubernets:
      on ctl01 ctl02 ctl03
      fix: Rename kubernets to kubernetes (mends it)"
  `);
  expect(
    report(
      'unknown-key',
      pillar({
        'nginx:server:enabeld': 'true',
        'docker:host:options:allow-nondistributable-artifacts': '[a.lab]',
      }),
    ),
  ).toBe('');
});

it('moved-key', () => {
  expect(
    report(
      'moved-key',
      replaced(
        labModel(),
        'classes/cluster/lab/kubernetes/compute.yml',
        'engine: calico',
        'engine: calico\n        calico:\n          mtu: 1400',
      ),
    ),
  ).toMatchInlineSnapshot(`
    "warning: The model is laid out for formula 2017.09, which ignores kubernetes:pool:network:calico:mtu and reads kubernetes:pool:network:mtu.
      at classes/cluster/lab/kubernetes/compute.yml | mtu: 1400
      on cmp01 cmp02 cmp03 ctl01 ctl02 ctl03 spare-example"
  `);
  expect(report('moved-key')).toMatchInlineSnapshot(`
    "warning: The formula ignores kubernetes:pool:network:mtu, because it has moved to kubernetes:pool:network:calico:mtu.
      at planted.yml | mtu: 1440
      on ctl01 ctl02 ctl03
      fix: Move it to pool:network:calico:mtu (mends it)"
  `);
  expect(report('moved-key', pillar({ 'kubernetes:master:addons:helm:enabled': 'true' })))
    .toMatchInlineSnapshot(`
      "warning: The formula ignores kubernetes:master:addons:helm:enabled, because it has moved to kubernetes:common:addons:helm:enabled.
        at planted.yml | enabled: true
        on ctl01 ctl02 ctl03
        fix: Move it to common:addons:helm:enabled (mends it)"
    `);
  expect(report('moved-key', pillar({ 'kubernetes:pool:network:calico:mtu': 1440 }))).toBe('');
});

it('ignored-key', () => {
  expect(report('ignored-key')).toMatchInlineSnapshot(`
    "warning: etcd:server:bind:port is 2379, but the formula never reads that key, so it has no effect.
      at planted.yml | port: 2379
      on ctl01 ctl02 ctl03
      fix: Remove port (mends it)"
  `);
  expect(
    report(
      'ignored-key',
      pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.0, netmask: 255.255.0.0, metric: 5 }' }),
    ),
  ).toMatchInlineSnapshot(`
    "warning: linux:network:interface:ens4:route:lab:metric is 5, but the formula never reads that key, so it has no effect.
      at planted.yml | lab: { address: 10.40.0.0, netmask: 255.255.0.0, metric: 5 }
      on ctl01 ctl02 ctl03
      fix: Remove metric (mends it)"
  `);
  expect(report('ignored-key', pillar({ 'etcd:server:bind:port': 4001 }))).toBe('');
});

it('invalid-value', () => {
  expect(report('invalid-value')).toMatchInlineSnapshot(`
    "error: linux:network:interface:ens4:proto is statik, which is not static, dhcp, manual, loopback, bootp or the like, so it cannot be applied; did you mean static?
      at planted.yml | proto: statik
      on ctl01 ctl02 ctl03
      fix: Change it to static (mends it)"
  `);
  expect(report('invalid-value', pillar({ 'nic:ens4:mtu': 90000 }))).toMatchInlineSnapshot(`
    "error: linux:network:interface:ens4:mtu is 90000, outside 68 to 65536, so it is refused on the node.
      at planted.yml | mtu: 90000
      on ctl01 ctl02 ctl03"
  `);
  expect(report('invalid-value', pillar({ 'nic:ens4:hwaddr': '"52:54:00:12:34:56"' }))).toBe('');
});

it('duration-without-unit', () => {
  expect(report('duration-without-unit')).toMatchInlineSnapshot(`
    "error: kubernetes:pool:kubelet:frequency is 5, without a unit such as s, so the kubelet does not start.
      at planted.yml | frequency: 5
      on ctl01 ctl02 ctl03
      fix: Write 5s (mends it)"
  `);
  expect(report('duration-without-unit', pillar({ 'kubernetes:pool:kubelet:frequency': '1m30s' }))).toBe('');
});

it('cannot-render', () => {
  expect(report('cannot-render')).toMatchInlineSnapshot(`
    "error: linux:network:interface:ens5:type is not set, and the formula needs it, so Salt cannot write /etc/network/interfaces.
      at planted.yml | ens5:
      on ctl01 ctl02 ctl03"
  `);
  expect(report('cannot-render', pillar({ 'nic:ens5': '{ enabled: true, type: eth, proto: dhcp }' }))).toBe(
    '',
  );
});

it('unsafe-value', () => {
  expect(report('unsafe-value')).toMatchInlineSnapshot(`
    "error: kubernetes:master:kubelet:daemon_opts:node-labels ("rack=\\"a\\"") holds ", which the formula does not escape, so it breaks out of DAEMON_ARGS.
      at planted.yml | node-labels: rack="a"
      on ctl01 ctl02 ctl03"
  `);
  expect(report('unsafe-value', pillar({ '_param:etcd_initial_token': 'top$(reboot)secret' })))
    .toMatchInlineSnapshot(`
      "error: etcd:server:token (from etcd_initial_token) holds a character such as ", \`, \\ or $, which the formula does not escape, so it breaks out of /etc/default/etcd.
        at planted.yml | etcd_initial_token: top$(reboot)secret
        on ctl01 ctl02 ctl03"
    `);
  expect(
    report(
      'unsafe-value',
      pillar({
        'kubernetes:master:kubelet:daemon_opts:eviction-hard': 'memory.available<1Gi,nodefs.available<5%',
      }),
    ),
  ).toBe('');
});

it('docker-option-lost', () => {
  expect(report('docker-option-lost')).toMatchInlineSnapshot(`
    "error: The Docker option mtu is the number 1450, which the formula drops from daemon.json, leaving a comma with which Docker does not start.
      at planted.yml | mtu: 1450
      on ctl01 ctl02 ctl03
      fix: Remove mtu (mends it)"
  `);
  expect(report('docker-option-lost', pillar({ 'docker:host:options:mtu': '"1450"' })))
    .toMatchInlineSnapshot(`
    "error: The Docker option mtu is the text "1450", which the formula writes as a string where Docker wants a number, so Docker does not start.
      at planted.yml | mtu: "1450"
      on ctl01 ctl02 ctl03"
  `);
  expect(report('docker-option-lost', pillar({ 'docker:host:options:log-opts:max-file': 3 }))).toBe('');
});
