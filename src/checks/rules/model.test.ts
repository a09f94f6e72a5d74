import { expect, it } from 'vitest';
import { demo, exampleOf, folder, pillar, plant, replaced, report } from '../../test-support/planted';

it('yaml-syntax', () => {
  expect(report('yaml-syntax')).toMatchInlineSnapshot();
  expect(report('yaml-syntax', pillar({ '_param:motto': '"one: two"' }))).toBe('');
});

it('refused-by-reclass', () => {
  expect(report('refused-by-reclass')).toMatchInlineSnapshot();
  expect(report('refused-by-reclass', pillar({ '_param:motto': '\\${not closed' }))).toBe('');
});

it('duplicate-key', () => {
  expect(report('duplicate-key')).toMatchInlineSnapshot();
  expect(report('duplicate-key', 'parameters:\n  _param:\n    size: 1\n    size: 2')).toMatchInlineSnapshot();
  expect(report('duplicate-key', 'parameters:\n  a: &a { size: 1 }\n  b:\n    <<: *a\n    size: 2')).toBe('');
});

it('missing-class', () => {
  expect(report('missing-class')).toMatchInlineSnapshot();
  expect(report('missing-class', 'classes:\n- cluster.old.infra')).toMatchInlineSnapshot();
  expect(report('missing-class', 'classes:\n- system.linux.system.single')).toBe('');
});

it('missing-reference', () => {
  expect(report('missing-reference')).toMatchInlineSnapshot();
  expect(report('missing-reference', pillar({ '_param:motto': '${_param:slogan}' }))).toMatchInlineSnapshot();
  expect(
    report(
      'missing-reference',
      replaced(demo, `${folder}infra/secrets.yml`, 'kubernetes_dns_token:', 'kubernetes_dns_tokn:'),
    ),
  ).toMatchInlineSnapshot();
  expect(report('missing-reference', pillar({ '_param:motto': '${_param:cluster_name}' }))).toBe('');
});

it('registered-node-lacks-parameter', () => {
  expect(report('registered-node-lacks-parameter')).toMatchInlineSnapshot();
  expect(report('registered-node-lacks-parameter', demo)).toBe('');
});

it('cycle', () => {
  expect(report('cycle')).toMatchInlineSnapshot();
  expect(report('cycle', pillar({ '_param:hen': '${_param:egg}', '_param:egg': 1 }))).toBe('');
});

it('merge-conflict', () => {
  expect(report('merge-conflict')).toMatchInlineSnapshot();
  expect(report('merge-conflict', pillar({ 'docker:host:~pkgs': '[docker.io]' }))).toBe('');
});

it('reference-without-dollar', () => {
  expect(report('reference-without-dollar')).toMatchInlineSnapshot();
  expect(
    report('reference-without-dollar', pillar({ '_param:motto': '{_param:cluster_name}' })),
  ).toMatchInlineSnapshot();
  expect(
    report('reference-without-dollar', pillar({ '_param:motto': '"{name} ${_param:cluster_name} $HOME"' })),
  ).toBe('');
});

it('unknown-top-level-key', () => {
  expect(report('unknown-top-level-key')).toMatchInlineSnapshot();
  expect(report('unknown-top-level-key', '_param:\n  motto: hello')).toMatchInlineSnapshot();
  expect(report('unknown-top-level-key', 'usual: &usual hello\nparameters:\n  motto: *usual')).toBe('');
});

it('foreign-class', () => {
  expect(
    report(
      'foreign-class',
      plant(exampleOf('foreign-class')).set('classes/cluster/other/infra/init.yml', ''),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report('foreign-class', pillar({ '_param:cluster_name': 'old' }, 'infra/init.yml')),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'foreign-class',
      plant('classes:\n- cluster.common.ntp').set('classes/cluster/common/ntp.yml', ''),
    ),
  ).toBe('');
});

it('stale-node-file', () => {
  expect(report('stale-node-file')).toMatchInlineSnapshot();
  expect(
    report(
      'stale-node-file',
      pillar({ '_param:infra_config_deploy_address': '10.10.0.6' }, 'infra/init.yml'),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'stale-node-file',
      replaced(demo, 'nodes/_generated/cmp01.demo.local.yml', 'classes:', '# a note\nclasses:'),
    ),
  ).toBe('');
});

it('bad-declaration', () => {
  expect(report('bad-declaration')).toMatchInlineSnapshot();
  expect(report('bad-declaration', exampleOf('bad-declaration').replace('many', '0'))).toBe('');
});

it('missing-layer', () => {
  expect(
    report('missing-layer', new Map([...demo].filter(([file]) => !file.startsWith('classes/system/')))),
  ).toMatchInlineSnapshot();
  expect(report('missing-layer', demo)).toBe('');
});

it('misspelt-parameter', () => {
  expect(report('misspelt-parameter')).toMatchInlineSnapshot();
  expect(report('misspelt-parameter', pillar({ '_param:a_note_for_people': 'hello' }))).toBe('');
});

it('blank-value', () => {
  expect(report('blank-value')).toMatchInlineSnapshot();
  expect(report('blank-value', pillar({ '_param:motto': 'filled in' }))).toBe('');
});
