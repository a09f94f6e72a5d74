import { describe, expect, it } from 'vitest';
import { parseYaml } from '../../../yaml/parse';
import type { UpstreamRefusal } from '../../programs/refusal';
import { pillarRefusals } from './pillar-refusals';
import verdicts from './test-data/kubelet-verdicts.json';

function refusals(key: string, yaml: string, version = '1.34.3'): UpstreamRefusal[] {
  const own =
    key === 'cluster'
      ? `cluster: {<<: ${yaml}, kubernetesVersion: v${version}}`
      : `${key}: ${yaml}\n  cluster: {kubernetesVersion: v${version}}`;
  return pillarRefusals(parseYaml(`kubeadm:\n  ${own}\n`).value ?? null);
}

const messages = (key: string, yaml: string, version?: string): string =>
  refusals(key, yaml, version)
    .map(({ message }) => message)
    .join('\n');

describe('the kubelet’s settings', () => {
  it.each(verdicts)('$name is $verdict, as by the real kubelet', ({ kubelet, verdict }) => {
    const severities = refusals('kubelet', JSON.stringify(kubelet)).map(
      ({ severity }) => severity ?? 'error',
    );
    expect(severities).toEqual({ accepted: [], refused: ['error'], ignored: ['warning'] }[verdict]);
  });

  it.each([
    '{maxPods: 100.0}',
    '{port: 0, nodeLeaseDurationSeconds: 0, hairpinMode: ""}',
    '{maxPods: null, unknown: null}',
    '{maxPods: "${_param:missing}"}',
    '{maxParallelImagePulls: 3}',
    '{evictionSoft: {memory.available: 100%}}',
    '{cpuManagerPolicy: static, kubeReserved: {cpu: 100m}}',
    '{cpuCFSQuotaPeriod: 5ms, featureGates: {AllAlpha: true}}',
    '{allowedUnsafeSysctls: [kernel.msg*, net.*]}',
  ])('accepts %s', (yaml) => {
    expect(messages('kubelet', yaml)).toBe('');
  });

  it.each([
    ['{maxPods: "5"}', 'maxPods must be a whole number, not the text "5".'],
    ['{maxPods: "2021-13-01"}', 'maxPods must be a whole number'],
    ['{containerLogMaxFiles: 0}', 'containerLogMaxFiles must be 2 or more, not 0.'],
    ['{kubeReserved: {memory: 1GB}}', 'kubeReserved:memory must be a quantity'],
    ['{kubeReserved: {cpus: "1"}}', 'kubeReserved cannot hold cpus; did you mean cpu?'],
    ['{evictionHard: {memory.available: 101%}}', 'a share up to 100%, not "101%"'],
    ['{evictionSoft: {memory.available: 1Gi}}', 'needs a time in evictionSoftGracePeriod'],
    ['{containerLogMaxSize: 10MB}', 'such as 10Mi or 50M, not 10MB'],
    ['{cpuManagerPolicy: static}', 'needs reservedSystemCPUs'],
    ['{allowedUnsafeSysctls: [vm.swappiness]}', 'a sysctl that a pod has to itself'],
    ['{imageGCHighThresholdPercent: 70}', 'imageGCLowThresholdPercent (80 by default) must be below'],
  ])('refuses %s', (yaml, message) => {
    expect(messages('kubelet', yaml)).toContain(message);
  });

  it('blames the field that was set, and not the default that it clashes with', () => {
    expect(refusals('kubelet', '{imageGCHighThresholdPercent: 70}')).toMatchObject([
      { path: ['kubeadm', 'kubelet', 'imageGCHighThresholdPercent'] },
    ]);
  });

  it('concludes nothing from a field that is itself at fault', () => {
    expect(
      refusals('kubelet', '{imageGCHighThresholdPercent: 70, imageGCLowThresholdPercent: low}'),
    ).toHaveLength(1);
  });

  it('knows the name or the value that was meant', () => {
    expect(refusals('kubelet', '{maxPod: 1, kubeReserved: {cpu: 1}, failSwapOn: "false"}')).toMatchObject([
      { meantName: 'maxPods' },
      { meantValue: '1' },
      { meantValue: false },
    ]);
  });
});

describe('versions', () => {
  it.each([
    ['{featureGates: {NodeSwap: false}}', '1.33.4', ''],
    ['{featureGates: {NodeSwap: false}}', '1.34.3', 'The feature gate NodeSwap is locked to true in 1.34.'],
    [
      '{featureGates: {ComponentSLIs: true}}',
      '1.35.0',
      'kubelet 1.35 has no feature gate ComponentSLIs: it was removed in 1.35.',
    ],
    ['{featureGates: {GracefulNodeShutdown: false}}', '1.34.3', ''],
    [
      '{featureGates: {GracefulNodeShutdown: false}}',
      '1.35.0',
      'The feature gate GracefulNodeShutdownBasedOnPodPriority is on and needs GracefulNodeShutdown, which is off.',
    ],
    ['{cpuCFSQuotaPeriod: 10ms}', '1.36.0', ''],
    [
      '{defaultPodSysctls: {}}',
      '1.36.0',
      'kubelet 1.36 ignores the unknown field defaultPodSysctls: it came with 1.37.',
    ],
  ])('%s in %s', (yaml, version, message) => {
    expect(messages('kubelet', yaml, version).split('\n')[0]).toBe(message);
  });

  it('only warns of an unknown name where our list may be incomplete, unless it is plainly a slip', () => {
    const severity = (flag: string, version: string): string | undefined =>
      refusals('cluster', `{apiServer: {extraArgs: {${flag}: 1}}}`, version).map(
        (each) => each.severity ?? 'error',
      )[0];
    expect(severity('brand-new', '1.34.3')).toBe('error');
    expect(severity('brand-new', '1.37.4')).toBe('warning');
    expect(severity('audit-log-max-age', '1.37.4')).toBe('error');
  });
});

describe('the other settings', () => {
  it.each([
    [
      'cluster',
      '{networking: {podSubnet: "10.128.0.0/16,fd00::/56"}, apiServer: {certSANs: [API.example.org]}}',
    ],
    [
      'cluster',
      '{networking: {podSubnet: 10.128.0.0/25}, controllerManager: {extraArgs: {node-cidr-mask-size-ipv4: 26}}}',
    ],
    ['proxy', '{mode: nftables, iptables: {minSyncPeriod: 1m}}'],
    [
      'node',
      '{labels: {node-role.kubernetes.io/gpu: "", ssd: true}, taints: ["a:NoSchedule", "a=b:NoExecute"]}',
    ],
    ['node', '{kubeletExtraArgs: {v: 2, fail_swap_on: false, node-labels: [a=b, c=d]}}'],
  ])('accepts %s: %s', (key, yaml) => {
    expect(messages(key, yaml)).toBe('');
  });

  it.each([
    [
      'cluster',
      '{networking: {podSubnets: a}}',
      'has no field networking:podSubnets; did you mean podSubnet?',
    ],
    ['cluster', '{networking: {podSubnet: 10.128.0.0/25}}', 'is smaller than the /24 that each node gets'],
    ['cluster', '{networking: {serviceSubnet: 10.0.0.0/8}}', 'kubeadm takes at most a /12'],
    ['cluster', '{apiServer: {certSANs: ["a.org:6443"]}}', 'apiServer:certSANs:0 must be an IP address or'],
    ['cluster', '{apiServer: {extraArgs: [{name: v, value: "2"}]}}', 'apiServer:extraArgs must be a mapping'],
    ['cluster', '{scheduler: {extraArgs: {--v: 2}}}', 'without its dashes'],
    ['cluster', '{apiServer: {extraArgs: {feature-gates: "kube:NodeSwap=false"}}}', 'NodeSwap is locked'],
    ['cluster', '{etcd: {external: {endpoints: ["http://a"], caFile: /ca}}}', 'must start with https://'],
    ['proxy', '{mode: nftable}', 'did you mean nftables?'],
    ['proxy', '{nodePortAddresses: [primary, 10.0.0.0/8]}', 'anything beside primary'],
    ['node', '{labels: {rack: a b}}', 'The value of the label rack must be'],
    ['node', '{taints: [gpu=yes]}', 'must end in a colon and NoSchedule'],
    ['node', '{taints: ["a=b:NoSchedule", "a=c:NoSchedule"]}', 'a:NoSchedule twice'],
    ['node', '{kubeletExtraArgs: {node-labels: node-role.kubernetes.io/gpu=}}', 'refuses the reserved label'],
    ['node', '{kubeletExtraArgs: {max-pods: 1.0}}', 'max-pods must be a whole number'],
  ])('refuses %s: %s', (key, yaml, message) => {
    expect(messages(key, yaml)).toContain(message);
  });
});
