import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { found, mending, pillar, plant, projectFor, report } from '../../../test-support/planted';

const kubelet = 'kubernetes:master:kubelet:daemon_opts';
const apiServer = 'kubernetes:master:apiserver:daemon_opts';

const errorsOf = (settings) =>
  checkProject(projectFor(plant(pillar(settings))))
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message);

describe('the kubelet’s flags', () => {
  it('names every mistake, however many share a flag or a node', () => {
    expect(
      errorsOf({
        [`${kubelet}:kube-reserved`]: 'memory=1GB,cpus=1',
        [`${kubelet}:eviction-hard`]: 'memory.availble<500Mi',
        [`${kubelet}:max-pods`]: -5,
        [`${kubelet}:node-labels`]: 'rack=row1/a',
        [`${kubelet}:reserved-cpus`]: '0-1',
        [`${kubelet}:register-with-taints`]: 'gpu:NoSchedule',
        [`${kubelet}:enforce-node-allocatable`]: 'pods,kube-reserved',
      }),
    ).toEqual(
      [
        'memory of --kube-reserved must be a quantity',
        '--kube-reserved cannot hold cpus; did you mean cpu?',
        '--eviction-hard cannot hold memory.availble; did you mean memory.available?',
        '--max-pods must be 0 or more, not -5.',
        'label rack must be up to 63 letters',
        'kubelet 1.11 has no flag reserved-cpus: it came with 1.17.',
        'the taint gpu:NoSchedule needs an =',
        'holds kube-reserved, which needs --kube-reserved-cgroup.',
      ].map((part) => expect.stringContaining(part)),
    );
  });

  it('is not hidden by the warning that control nodes ignore the flag, whose fix would spread it', () => {
    const yaml = pillar({ 'kubernetes:pool:kubelet:daemon_opts:max-podz': 5 }, 'kubernetes/common.yml');
    expect(found('refused-kubelet-flag', yaml)).toMatchObject([
      { severity: 'error', on: 'cmp01 cmp02', fix: mending('Rename max-podz to max-pods') },
    ]);
    expect(found('ignored-kubelet-options', yaml)).toMatchObject([
      { on: 'ctl01 ctl02 ctl03', fix: undefined },
    ]);
  });

  it('is not hidden by a key that the formula lacks', () => {
    const yaml = pillar({ 'kubernetes:master:~kubelet:daemon_opts:max-podz': 5 });
    expect(report('refused-kubelet-flag', yaml)).toContain('max-podz');
  });

  it('leaves a value to the rule of its key, so that each has one error', () => {
    expect(
      errorsOf({
        'kubernetes:master:verbosity': 'loud',
        'kubernetes:master:kubelet:address': '10.20.0',
        'kubernetes:master:kubelet:allow_privileged': 'maybe',
        [`${kubelet}:node-labels`]: 'rack="a"',
      }),
    ).toHaveLength(4);
  });
});

it('refused-api-server-flag', () => {
  expect(found('refused-api-server-flag')).toMatchObject([
    {
      severity: 'error',
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename audit-log-max-age to audit-log-maxage'),
    },
  ]);
  expect(
    errorsOf({
      'kubernetes:master:auth:mode': 'Node,rbac',
      'kubernetes:master:apiserver:node_port_range': '32767-30000',
      [`${apiServer}:enable-admission-plugins`]: 'NodeRestriction',
      [`${apiServer}:encryption-provider-config`]: '/etc/a',
      [`${apiServer}:oidc-required-claim`]: 'a=b',
    }),
  ).toEqual(
    ['not "Node,rbac"', 'rising range', 'beside admission-control', 'came with 1.13'].map((part) =>
      expect.stringContaining(part),
    ),
  );
});
