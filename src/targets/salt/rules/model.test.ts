import { expect, it } from 'vitest';
import { demo, exampleOf, found, mending, pillar, replaced, report } from '../../../test-support/planted';

it('registered-node-lacks-parameter', () => {
  expect(found('registered-node-lacks-parameter')).toEqual([
    {
      severity: 'error',
      message:
        'A node that registers through the class_mapping rule workers gets no deploy_address, so reclass would refuse it.',
      at: ['infra/config.yml', 'node_class:'],
      on: 'wrk-example',
      fix: mending('Set deploy_address to <<node_deploy_ip>>'),
    },
    {
      severity: 'error',
      message:
        'A node that registers through the class_mapping rule workers gets no single_address, so reclass would refuse it.',
      at: ['infra/config.yml', 'node_class:'],
      on: 'wrk-example',
      fix: mending('Set single_address to <<node_control_ip>>'),
    },
    {
      severity: 'error',
      message:
        'A node that registers through the class_mapping rule workers gets no salt_master_host, so reclass would refuse it.',
      at: ['infra/config.yml', 'node_class:'],
      on: 'wrk-example',
      fix: mending('Set salt_master_host to <<node_master_ip>>'),
    },
  ]);
  expect(found('registered-node-lacks-parameter', demo)).toEqual([]);
});

it('stale-node-file', () => {
  expect(found('stale-node-file')).toEqual([
    {
      severity: 'warning',
      message:
        'In this generated file linux_system_codename is bionic here but xenial in the declaration, so the Salt master will overwrite it.',
      at: ['nodes/_generated/cmp01.demo.local.yml', 'linux_system_codename: bionic'],
      on: 'cmp01',
      fix: mending('Write the declared values into the node file'),
    },
  ]);
  expect(
    found('stale-node-file', pillar({ '_param:infra_config_deploy_address': '10.10.0.6' }, 'infra/init.yml')),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'In this generated file salt_master_host is 10.10.0.5 here but 10.10.0.6 in the declaration, so the Salt master will overwrite it.',
      at: ['nodes/_generated/ctl01.demo.local.yml', 'salt_master_host: 10.10.0.5'],
      on: 'cmp01 cmp02 ctl01 ctl02 ctl03',
      fix: mending('Write the declared values into 5 node files'),
    },
  ]);
  expect(
    found(
      'stale-node-file',
      replaced(demo, 'nodes/_generated/cmp01.demo.local.yml', 'classes:', '# a note\nclasses:'),
    ),
  ).toEqual([]);
});

it('bad-declaration', () => {
  expect(found('bad-declaration')).toEqual([
    {
      severity: 'error',
      message: 'In rack, repeat:count must be a whole number, not many.',
      at: ['infra/config.yml', 'count: many'],
      on: 'cfg01',
    },
  ]);
  expect(found('bad-declaration', exampleOf('bad-declaration').replace('many', '0'))).toEqual([]);
});

it('unread-option', () => {
  const configured = (text) => report('unread-option', new Map(demo).set('reclass-config.yml', text));
  expect(configured('allow_none_override: true\n')).toContain('allow_none_override');
  expect(configured('output: json\n')).toBe('');
});
