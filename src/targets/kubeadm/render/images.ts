import type { PillarKey } from '../../../spec/pillar-key';
import { isGiven, type Reading, wordOf } from './reading';

const usualRepository = 'registry.k8s.io';

/** The tags that kubeadm takes, each from that release on. */
const tagsByRelease = [
  { minor: 33, patch: 0, etcd: '3.5.21-0', dns: 'v1.12.0', pause: '3.10' },
  { minor: 33, patch: 6, etcd: '3.5.24-0', dns: 'v1.12.0', pause: '3.10' },
  { minor: 34, patch: 0, etcd: '3.6.4-0', dns: 'v1.12.1', pause: '3.10.1' },
  { minor: 34, patch: 2, etcd: '3.6.5-0', dns: 'v1.12.1', pause: '3.10.1' },
  { minor: 35, patch: 0, etcd: '3.6.6-0', dns: 'v1.13.1', pause: '3.10.1' },
  { minor: 36, patch: 0, etcd: '3.6.8-0', dns: 'v1.14.2', pause: '3.10.2' },
  { minor: 37, patch: 0, etcd: '3.7.0-0', dns: 'v1.14.6', pause: '3.10.2' },
] as const;

const versionOf = (reading: Reading): PillarKey => reading.key('kubeadm:cluster:kubernetesVersion');

function tagsOf(reading: Reading): (typeof tagsByRelease)[number] {
  const version = versionOf(reading);
  const [, minor = 0, patch = 0] = (isGiven(version) ? version.text() : '').split('.').map(Number);
  return (
    tagsByRelease.findLast((row) => row.minor < minor || (row.minor === minor && row.patch <= patch)) ??
    tagsByRelease[0]
  );
}

function setting(reading: Reading, name: string, usual: string): string {
  const key = reading.key(`kubeadm:cluster:${name}`);
  return isGiven(key) && key.value !== '' ? wordOf(key, /^[\w.:/[\]-]+$/) : usual;
}

/** The runtime is told of it, or it would pull one of its own choice, from the public registry. */
export function pauseImage(reading: Reading): PillarKey {
  const repository = setting(reading, 'imageRepository', usualRepository);
  return versionOf(reading).withValue(`${repository}/pause:${tagsOf(reading).pause}`);
}

/** What `kubeadm config images list` prints. */
export function kubeadmImages(reading: Reading): string[] {
  const repository = setting(reading, 'imageRepository', usualRepository);
  const version = versionOf(reading).text().replace(/^v?/, 'v');
  const tags = tagsOf(reading);
  const isOn = (name: string): boolean => !reading.is(`kubeadm:cluster:${name}:disabled`, true);
  const programs = ['apiserver', 'controller-manager', 'scheduler', ...(isOn('proxy') ? ['proxy'] : [])];
  const dns = setting(reading, 'dns:imageRepository', repository);
  const etcd = setting(reading, 'etcd:local:imageRepository', repository);
  return [
    ...programs.map((name) => `${repository}/kube-${name}:${version}`),
    isOn('dns') &&
      `${dns}${dns === usualRepository ? '/coredns' : ''}/coredns:${setting(reading, 'dns:imageTag', tags.dns)}`,
    pauseImage(reading).text(),
    !isGiven(reading.key('kubeadm:cluster:etcd:external')) &&
      `${etcd}/etcd:${setting(reading, 'etcd:local:imageTag', tags.etcd)}`,
  ].filter((image) => image !== false);
}
