import { expect, it } from 'vitest';
import {
  demo,
  exampleOf,
  folder,
  found,
  mending,
  pillar,
  plant,
  replaced,
  report,
} from '../../test-support/planted';

it('yaml-syntax', () => {
  expect(found('yaml-syntax')).toEqual([
    {
      severity: 'error',
      message:
        'This is not valid YAML, so reclass cannot read the file: A key cannot start here. Check the indentation, or quote a value that holds ": ".',
      at: ['planted.yml', 'motto: one: two'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('yaml-syntax', pillar({ '_param:motto': '"one: two"' }))).toEqual([]);
});

it('refused-by-reclass', () => {
  expect(found('refused-by-reclass')).toEqual([
    {
      severity: 'error',
      message:
        '_param:motto has a malformed reference in "${_param:cluster_name": ${ is not closed by }. Write \\${ for the text ${.',
      at: ['planted.yml', 'motto: ${_param:cluster_name'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('refused-by-reclass', pillar({ '_param:motto': '\\${not closed' }))).toEqual([]);
});

it('duplicate-key', () => {
  expect(found('duplicate-key')).toEqual([
    {
      severity: 'warning',
      message: 'The key host is written twice, first on line 3, so YAML drops host:experimental (true).',
      at: ['planted.yml', 'host:'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Merge the host entries'),
    },
  ]);
  expect(found('duplicate-key', 'parameters:\n  _param:\n    size: 1\n    size: 2')).toEqual([
    {
      severity: 'warning',
      message: 'The key size is written twice, first on line 3, so YAML drops 1.',
      at: ['planted.yml', 'size: 2'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Merge the size entries, keeping the last values'),
    },
  ]);
  expect(found('duplicate-key', 'parameters:\n  a: &a { size: 1 }\n  b:\n    <<: *a\n    size: 2')).toEqual(
    [],
  );
});

it('missing-class', () => {
  expect(found('missing-class')).toEqual([
    {
      severity: 'error',
      message:
        'There is no class system.linux.system.singel, so reclass refuses the node; did you mean system.linux.system.single?',
      at: ['planted.yml', '- system.linux.system.singel'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to system.linux.system.single'),
    },
  ]);
  expect(found('missing-class', 'classes:\n- cluster.old.infra')).toEqual([
    {
      severity: 'error',
      message:
        'There is no class cluster.old.infra, so reclass refuses the node; did you mean cluster.demo.infra?',
      at: ['planted.yml', '- cluster.old.infra'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to cluster.demo.infra'),
    },
  ]);
  expect(found('missing-class', 'classes:\n- system.linux.system.single')).toEqual([]);
});

it('missing-reference', () => {
  expect(found('missing-reference')).toEqual([
    {
      severity: 'error',
      message:
        '${_param:cluster_nmae} is not defined, so reclass refuses the node; did you mean _param:cluster_name?',
      at: ['planted.yml', 'motto: ${_param:cluster_nmae}'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ${_param:cluster_name}'),
    },
  ]);
  expect(found('missing-reference', pillar({ '_param:motto': '${_param:slogan}' }))).toEqual([
    {
      severity: 'error',
      message: '${_param:slogan} is not defined, so reclass refuses the node.',
      at: ['planted.yml', 'motto: ${_param:slogan}'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Define slogan'),
    },
  ]);
  expect(
    found(
      'missing-reference',
      replaced(
        demo,
        `${folder}infra/secrets.yml`,
        'kubernetes_dns_token:',
        'kubernetes_dns_tokn: Kx81\n    former:',
      ),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        '${_param:kubernetes_dns_token} is not defined, so reclass refuses the node; _param:kubernetes_dns_tokn looks like a misspelling of it.',
      at: ['infra/secrets.yml', 'kubernetes_dns_tokn: Kx81'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename kubernetes_dns_tokn to kubernetes_dns_token'),
    },
  ]);
  expect(found('missing-reference', pillar({ '_param:motto': '${_param:cluster_name}' }))).toEqual([]);
});

it('cycle', () => {
  expect(found('cycle', 'classes:\n- cluster.demo.kubernetes.control')).toEqual([
    {
      severity: 'error',
      message:
        'Classes include each other in a circle: cluster.demo.kubernetes.control → cluster.demo.planted → cluster.demo.kubernetes.control.',
      at: ['planted.yml', '- cluster.demo.kubernetes.control'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('cycle')).toEqual([
    {
      severity: 'error',
      message: 'References go round in a circle: _param:hen → _param:egg → _param:hen.',
      at: ['planted.yml', 'egg: ${_param:hen}'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('cycle', pillar({ '_param:hen': '${_param:egg}', '_param:egg': 1 }))).toEqual([]);
});

it('merge-conflict', () => {
  expect(found('merge-conflict')).toEqual([
    {
      severity: 'error',
      message:
        'kubernetes:pool:kubelet is a mapping in classes/cluster/demo/kubernetes/common.yml, and text cannot be merged over it. Write ~kubelet to replace it.',
      at: ['planted.yml', 'kubelet: enabled'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('merge-conflict', pillar({ 'docker:host:~pkgs': '[docker.io]' }))).toEqual([]);
});

it('reference-without-dollar', () => {
  expect(found('reference-without-dollar')).toEqual([
    {
      severity: 'warning',
      message:
        '{_param:cluster_name} is not a reference, so it reaches the node as it is written; did you mean ${_param:cluster_name}?',
      at: ['planted.yml', "motto: '{_param:cluster_name}'"],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ${_param:cluster_name}'),
    },
  ]);
  expect(found('reference-without-dollar', pillar({ '_param:motto': '{_param:cluster_name}' }))).toEqual([
    {
      severity: 'warning',
      message:
        '{_param:cluster_name} is not a reference, so it reaches the node as it is written; did you mean ${_param:cluster_name}?',
      at: ['planted.yml', 'motto: {_param:cluster_name}'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ${_param:cluster_name}'),
    },
  ]);
  expect(
    found('reference-without-dollar', pillar({ '_param:motto': '"{name} ${_param:cluster_name} $HOME"' })),
  ).toEqual([]);
});

it('unknown-top-level-key', () => {
  expect(found('unknown-top-level-key')).toEqual([
    {
      severity: 'error',
      message:
        'reclass ignores the top-level key paramters and all that stands under it; did you mean parameters?',
      at: ['planted.yml', 'paramters:'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename paramters to parameters'),
    },
  ]);
  expect(found('unknown-top-level-key', '_param:\n  motto: hello')).toEqual([
    {
      severity: 'warning',
      message:
        'reclass ignores the top-level key _param and all that stands under it; it may belong under parameters.',
      at: ['planted.yml', '_param:'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('unknown-top-level-key', 'usual: &usual hello\nparameters:\n  motto: *usual')).toEqual([]);
});

it('foreign-class', () => {
  expect(
    found('foreign-class', plant(exampleOf('foreign-class')).set('classes/cluster/other/infra/init.yml', '')),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'The class cluster.other.infra belongs to the cluster other, so nodes of demo get that cluster’s settings.',
      at: ['planted.yml', '- cluster.other.infra'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to cluster.demo.infra'),
    },
  ]);
  expect(found('foreign-class', pillar({ '_param:cluster_name': 'old' }, 'infra/init.yml'))).toEqual([
    {
      severity: 'warning',
      message:
        'cluster_name is old in the folder demo, so the Salt master gives its nodes the classes of cluster.old.',
      at: ['infra/init.yml', 'cluster_name: old'],
      on: 'cfg01 cmp01 cmp02 ctl01 ctl02 ctl03',
      fix: mending('Change it to demo'),
    },
  ]);
  expect(
    found('foreign-class', plant('classes:\n- cluster.common.ntp').set('classes/cluster/common/ntp.yml', '')),
  ).toEqual([]);
});

it('missing-layer', () => {
  expect(
    found('missing-layer', new Map([...demo].filter(([file]) => !file.startsWith('classes/system/')))),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'The model has no classes/system, so the pillars are approximate and only some checks can run.',
      at: ['init.yml', '- system.linux.system.single'],
      on: 'cfg01 cmp01 cmp02 ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('missing-layer', demo)).toEqual([]);
});

it('misspelt-parameter', () => {
  expect(found('misspelt-parameter')).toEqual([
    {
      severity: 'warning',
      message:
        'Nothing refers to the parameter kubelet_fail_on_swp, so it has no effect; did you mean kubelet_fail_on_swap?',
      at: ['planted.yml', 'kubelet_fail_on_swp: false'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename kubelet_fail_on_swp to kubelet_fail_on_swap'),
    },
  ]);
  expect(found('misspelt-parameter', pillar({ '_param:a_note_for_people': 'hello' }))).toEqual([]);
});

it('blank-value', () => {
  expect(found('blank-value')).toEqual([
    {
      severity: 'error',
      message: 'motto is still FILL_ME_IN, which would reach the node as its value.',
      at: ['planted.yml', 'motto: FILL_ME_IN'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('blank-value', pillar({ '_param:motto': 'filled in' }))).toEqual([]);
});

it('misread-secret', () => {
  expect(report('misread-secret')).toMatch(
    /^warning: The secret kubernetes_admin_password is read as a comment[^]*mends it/,
  );
  expect(found('misread-secret', pillar({ 'keystone:token': '# settings\n      expires: 3600' }))).toEqual(
    [],
  );
});

it('stray-character', () => {
  expect(report('stray-character')).toMatch(
    /^warning: This line has a no-break space \(U\+00A0\) in its indentation/,
  );
  expect(found('stray-character', 'parameters:\n  _param:\n    motto: 10\u00a0km')).toEqual([]);
});

it('no-nodes', () => {
  expect(report('no-nodes', new Map([['classes/a.yml', '']]))).toMatch(/no node/i);
  expect(found('no-nodes', demo)).toEqual([]);
});
