import type { Format } from '../../../spec/formats';
import type { Key } from '../../../spec/key';

/** What makes a form's row of one of upstream's keys, by its path under `kubeadm:kubelet`. */
export type KubeletRows = Readonly<Record<string, Partial<Key>>>;

function reserved(key: string, who: string, what: string): KubeletRows {
  const kept = `Kept from pods for ${what}, such as`;
  return {
    [`${key}:cpu`]: { label: `CPU for ${who}`, help: `${kept} 0.5 or 500m.`, format: 'cpu', unit: 'cores' },
    [`${key}:memory`]: {
      label: `Memory for ${who}`,
      help: `${kept} 512Mi or 1Gi.`,
      format: 'size',
      unit: 'Mi, Gi',
    },
  };
}

function threshold(
  label: string,
  what: string,
  usual: string,
  format: Format = 'sizeOrPercent',
): Partial<Key> {
  const unit = format === 'sizeOrPercent' ? 'Mi, Gi, %' : 'inodes, %';
  return {
    label,
    help: `Pods are evicted when ${what} is below this.`,
    default: usual,
    format,
    unit,
  };
}

/** By the title of their card. */
export const kubeletRows: Readonly<Record<string, KubeletRows>> = {
  Capacity: {
    maxPods: { label: 'Max pods', fieldRange: [1, 65535] },
    ...reserved('systemReserved', 'the system', 'the operating system'),
    ...reserved('kubeReserved', 'Kubernetes', 'the kubelet and the container runtime'),
    failSwapOn: { label: 'Fail on swap' },
  },
  Eviction: {
    'evictionHard:memory.available': threshold('Free memory', 'free memory', '100Mi'),
    'evictionHard:nodefs.available': threshold('Free disk', 'free space on the kubelet’s disk', '10%'),
    'evictionHard:nodefs.inodesFree': threshold(
      'Free inodes',
      'that disk’s count of free inodes',
      '5%',
      'countOrPercent',
    ),
    'evictionHard:imagefs.available': threshold('Free image disk', 'free space for images', '15%'),
    mergeDefaultEvictionSettings: {
      label: 'Keep the defaults',
      help: 'Without this, setting one threshold turns off those that are left empty.',
    },
  },
  'Image clean-up': {
    imageGCHighThresholdPercent: { label: 'Start at', fieldRange: [1, 100] },
    imageGCLowThresholdPercent: { label: 'Stop at', fieldRange: [1, 100] },
    imageMinimumGCAge: { label: 'Minimum image age', unit: 's, m, h' },
    imageMaximumGCAge: { label: 'Maximum image age', unit: 's, m, h' },
  },
};

/** The kubelet's, but shown with the runtime. Docker is given the same limits. */
export const logRows: KubeletRows = {
  containerLogMaxSize: { label: 'Log size', format: 'size', unit: 'Mi, Gi' },
  containerLogMaxFiles: { label: 'Log files', fieldRange: [2, 1000], unit: 'files' },
};
