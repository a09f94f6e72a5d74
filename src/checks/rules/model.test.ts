import { expect, it } from 'vitest';
import { demo, exampleOf, folder, pillar, plant, replaced, report } from '../../test-support/planted';

it('yaml-syntax', () => {
  expect(report('yaml-syntax')).toMatchInlineSnapshot(`
    "error: This is not valid YAML, so reclass cannot read the file: A key cannot start here. Check the indentation, or quote a value that holds ": ".
      at planted.yml | motto: one: two
      on ctl01 ctl02 ctl03"
  `);
  expect(report('yaml-syntax', pillar({ '_param:motto': '"one: two"' }))).toBe('');
});

it('refused-by-reclass', () => {
  expect(report('refused-by-reclass')).toMatchInlineSnapshot(`
    "error: _param:motto has a malformed reference in "\${_param:cluster_name": \${ is not closed by }. Write \\\${ for the text \${.
      at planted.yml | motto: \${_param:cluster_name
      on ctl01 ctl02 ctl03"
  `);
  expect(report('refused-by-reclass', pillar({ '_param:motto': '\\${not closed' }))).toBe('');
});

it('duplicate-key', () => {
  expect(report('duplicate-key')).toMatchInlineSnapshot(`
    "warning: The key host is written twice, first on line 3, so YAML drops host:experimental (true).
      at planted.yml | host:
      on ctl01 ctl02 ctl03
      fix: Merge the host entries (mends it)"
  `);
  expect(report('duplicate-key', 'parameters:\n  _param:\n    size: 1\n    size: 2')).toMatchInlineSnapshot(`
    "warning: The key size is written twice, first on line 3, so YAML drops 1.
      at planted.yml | size: 2
      on ctl01 ctl02 ctl03
      fix: Merge the size entries, keeping the last values (mends it)"
  `);
  expect(report('duplicate-key', 'parameters:\n  a: &a { size: 1 }\n  b:\n    <<: *a\n    size: 2')).toBe('');
});

it('missing-class', () => {
  expect(report('missing-class')).toMatchInlineSnapshot(`
    "error: There is no class system.linux.system.singel, so reclass refuses the node; did you mean system.linux.system.single?
      at planted.yml | - system.linux.system.singel
      on ctl01 ctl02 ctl03
      fix: Change it to system.linux.system.single (mends it)"
  `);
  expect(report('missing-class', 'classes:\n- cluster.old.infra')).toMatchInlineSnapshot(`
    "error: There is no class cluster.old.infra, so reclass refuses the node; did you mean cluster.demo.infra?
      at planted.yml | - cluster.old.infra
      on ctl01 ctl02 ctl03
      fix: Change it to cluster.demo.infra (mends it)"
  `);
  expect(report('missing-class', 'classes:\n- system.linux.system.single')).toBe('');
});

it('missing-reference', () => {
  expect(report('missing-reference')).toMatchInlineSnapshot(`
    "error: \${_param:cluster_nmae} is not defined, so reclass refuses the node; did you mean _param:cluster_name?
      at planted.yml | motto: \${_param:cluster_nmae}
      on ctl01 ctl02 ctl03
      fix: Change it to \${_param:cluster_name} (mends it)"
  `);
  expect(report('missing-reference', pillar({ '_param:motto': '${_param:slogan}' }))).toMatchInlineSnapshot(`
    "error: \${_param:slogan} is not defined, so reclass refuses the node.
      at planted.yml | motto: \${_param:slogan}
      on ctl01 ctl02 ctl03
      fix: Define slogan (mends it)"
  `);
  expect(
    report(
      'missing-reference',
      replaced(
        demo,
        `${folder}infra/secrets.yml`,
        'kubernetes_dns_token:',
        'kubernetes_dns_tokn: Kx81\n    former:',
      ),
    ),
  ).toMatchInlineSnapshot(`
    "error: \${_param:kubernetes_dns_token} is not defined, so reclass refuses the node; _param:kubernetes_dns_tokn looks like a misspelling of it.
      at infra/secrets.yml | kubernetes_dns_tokn: Kx81
      on ctl01 ctl02 ctl03
      fix: Rename kubernetes_dns_tokn to kubernetes_dns_token (mends it)"
  `);
  expect(report('missing-reference', pillar({ '_param:motto': '${_param:cluster_name}' }))).toBe('');
});

it('registered-node-lacks-parameter', () => {
  expect(report('registered-node-lacks-parameter')).toMatchInlineSnapshot(`
    "error: A node that registers through the class_mapping rule workers gets no deploy_address, so reclass would refuse it.
      at infra/config.yml | node_class:
      on wrk-example
      fix: Set deploy_address to <<node_deploy_ip>> (mends it)
    error: A node that registers through the class_mapping rule workers gets no single_address, so reclass would refuse it.
      at infra/config.yml | node_class:
      on wrk-example
      fix: Set single_address to <<node_control_ip>> (mends it)
    error: A node that registers through the class_mapping rule workers gets no salt_master_host, so reclass would refuse it.
      at infra/config.yml | node_class:
      on wrk-example
      fix: Set salt_master_host to <<node_master_ip>> (mends it)"
  `);
  expect(report('registered-node-lacks-parameter', demo)).toBe('');
});

it('cycle', () => {
  expect(report('cycle', 'classes:\n- cluster.demo.kubernetes.control')).toMatchInlineSnapshot(`
    "error: Classes include each other in a circle: cluster.demo.kubernetes.control → cluster.demo.planted → cluster.demo.kubernetes.control.
      at planted.yml | - cluster.demo.kubernetes.control
      on ctl01 ctl02 ctl03"
  `);
  expect(report('cycle')).toMatchInlineSnapshot(`
    "error: References go round in a circle: _param:hen → _param:egg → _param:hen.
      at planted.yml | egg: \${_param:hen}
      on ctl01 ctl02 ctl03"
  `);
  expect(report('cycle', pillar({ '_param:hen': '${_param:egg}', '_param:egg': 1 }))).toBe('');
});

it('merge-conflict', () => {
  expect(report('merge-conflict')).toMatchInlineSnapshot(`
    "error: kubernetes:pool:kubelet is a mapping in classes/cluster/demo/kubernetes/common.yml, and text cannot be merged over it. Write ~kubelet to replace it.
      at planted.yml | kubelet: enabled
      on ctl01 ctl02 ctl03"
  `);
  expect(report('merge-conflict', pillar({ 'docker:host:~pkgs': '[docker.io]' }))).toBe('');
});

it('reference-without-dollar', () => {
  expect(report('reference-without-dollar')).toMatchInlineSnapshot(`
    "warning: {_param:cluster_name} is not a reference, so it reaches the node as it is written; did you mean \${_param:cluster_name}?
      at planted.yml | motto: '{_param:cluster_name}'
      on ctl01 ctl02 ctl03
      fix: Change it to \${_param:cluster_name} (mends it)"
  `);
  expect(report('reference-without-dollar', pillar({ '_param:motto': '{_param:cluster_name}' })))
    .toMatchInlineSnapshot(`
      "warning: {_param:cluster_name} is not a reference, so it reaches the node as it is written; did you mean \${_param:cluster_name}?
        at planted.yml | motto: {_param:cluster_name}
        on ctl01 ctl02 ctl03
        fix: Change it to \${_param:cluster_name} (mends it)"
    `);
  expect(
    report('reference-without-dollar', pillar({ '_param:motto': '"{name} ${_param:cluster_name} $HOME"' })),
  ).toBe('');
});

it('unknown-top-level-key', () => {
  expect(report('unknown-top-level-key')).toMatchInlineSnapshot(`
    "error: reclass ignores the top-level key paramters and all that stands under it; did you mean parameters?
      at planted.yml | paramters:
      on ctl01 ctl02 ctl03
      fix: Rename paramters to parameters (mends it)"
  `);
  expect(report('unknown-top-level-key', '_param:\n  motto: hello')).toMatchInlineSnapshot(`
    "warning: reclass ignores the top-level key _param and all that stands under it; it may belong under parameters.
      at planted.yml | _param:
      on ctl01 ctl02 ctl03"
  `);
  expect(report('unknown-top-level-key', 'usual: &usual hello\nparameters:\n  motto: *usual')).toBe('');
});

it('foreign-class', () => {
  expect(
    report(
      'foreign-class',
      plant(exampleOf('foreign-class')).set('classes/cluster/other/infra/init.yml', ''),
    ),
  ).toMatchInlineSnapshot(`
    "warning: The class cluster.other.infra belongs to the cluster other, so nodes of demo get that cluster’s settings.
      at planted.yml | - cluster.other.infra
      on ctl01 ctl02 ctl03
      fix: Change it to cluster.demo.infra (mends it)"
  `);
  expect(report('foreign-class', pillar({ '_param:cluster_name': 'old' }, 'infra/init.yml')))
    .toMatchInlineSnapshot(`
    "warning: cluster_name is old in the folder demo, so the Salt master gives its nodes the classes of cluster.old.
      at infra/init.yml | cluster_name: old
      on cfg01 cmp01 cmp02 ctl01 ctl02 ctl03
      fix: Change it to demo (mends it)"
  `);
  expect(
    report(
      'foreign-class',
      plant('classes:\n- cluster.common.ntp').set('classes/cluster/common/ntp.yml', ''),
    ),
  ).toBe('');
});

it('stale-node-file', () => {
  expect(report('stale-node-file')).toMatchInlineSnapshot(`
    "warning: In this generated file linux_system_codename is bionic here but xenial in the declaration, so the Salt master will overwrite it.
      at nodes/_generated/cmp01.demo.local.yml | linux_system_codename: bionic
      on cmp01
      fix: Write the declared values into the node file (mends it)"
  `);
  expect(
    report(
      'stale-node-file',
      pillar({ '_param:infra_config_deploy_address': '10.10.0.6' }, 'infra/init.yml'),
    ),
  ).toMatchInlineSnapshot(`
    "warning: In this generated file salt_master_host is 10.10.0.5 here but 10.10.0.6 in the declaration, so the Salt master will overwrite it.
      at nodes/_generated/ctl01.demo.local.yml | salt_master_host: 10.10.0.5
      on cmp01 cmp02 ctl01 ctl02 ctl03
      fix: Write the declared values into 5 node files (mends it)"
  `);
  expect(
    report(
      'stale-node-file',
      replaced(demo, 'nodes/_generated/cmp01.demo.local.yml', 'classes:', '# a note\nclasses:'),
    ),
  ).toBe('');
});

it('bad-declaration', () => {
  expect(report('bad-declaration')).toMatchInlineSnapshot(`
    "error: In rack, repeat:count must be a whole number, not many.
      at infra/config.yml | count: many
      on cfg01"
  `);
  expect(report('bad-declaration', exampleOf('bad-declaration').replace('many', '0'))).toBe('');
});

it('missing-layer', () => {
  expect(report('missing-layer', new Map([...demo].filter(([file]) => !file.startsWith('classes/system/')))))
    .toMatchInlineSnapshot(`
    "warning: The model has no classes/system, so the pillars are approximate and only some checks can run.
      at init.yml | - system.linux.system.single
      on cfg01 cmp01 cmp02 ctl01 ctl02 ctl03"
  `);
  expect(report('missing-layer', demo)).toBe('');
});

it('misspelt-parameter', () => {
  expect(report('misspelt-parameter')).toMatchInlineSnapshot(`
    "warning: Nothing refers to the parameter kubelet_fail_on_swp, so it has no effect; did you mean kubelet_fail_on_swap?
      at planted.yml | kubelet_fail_on_swp: false
      on ctl01 ctl02 ctl03
      fix: Rename kubelet_fail_on_swp to kubelet_fail_on_swap (mends it)"
  `);
  expect(report('misspelt-parameter', pillar({ '_param:a_note_for_people': 'hello' }))).toBe('');
});

it('blank-value', () => {
  expect(report('blank-value')).toMatchInlineSnapshot(`
    "error: motto is still FILL_ME_IN, which would reach the node as its value.
      at planted.yml | motto: FILL_ME_IN
      on ctl01 ctl02 ctl03"
  `);
  expect(report('blank-value', pillar({ '_param:motto': 'filled in' }))).toBe('');
});

it('misread-secret', () => {
  expect(report('misread-secret')).toMatch(
    /^warning: The secret kubernetes_admin_password is read as a comment[^]*mends it/,
  );
  expect(report('misread-secret', pillar({ 'keystone:token': '# settings\n      expires: 3600' }))).toBe('');
});

it('stray-character', () => {
  expect(report('stray-character')).toMatch(
    /^warning: This line has a no-break space \(U\+00A0\) in its indentation/,
  );
  expect(report('stray-character', 'parameters:\n  _param:\n    motto: 10\u00a0km')).toBe('');
});

it('no-nodes', () => {
  expect(report('no-nodes', new Map([['classes/a.yml', '']]))).toMatch(/no node/i);
  expect(report('no-nodes', demo)).toBe('');
});

it('unread-option', () => {
  const configured = (text) => report('unread-option', new Map(demo).set('reclass-config.yml', text));
  expect(configured('allow_none_override: true\n')).toContain('allow_none_override');
  expect(configured('output: json\n')).toBe('');
});
