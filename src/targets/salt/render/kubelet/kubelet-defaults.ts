import { keyAt } from '../../../../spec/describe-key';
import { versionText } from '../../../../spec/kubernetes-version';
import type { Line, Preview, RenderOptions } from '../../../../spec/preview';
import type { Value } from '../../../../yaml/value';
import { canonicalName } from '../../../programs/flag-refusals';
import { masterKubeletKeys } from '../../keys/kubelet-keys';
import { buildPreview } from '../build-preview';
import { flagText, type KubeletFlag } from './flag';
import { flagHelps } from './flag-help';
import { kubeletFlags, virtletLabel } from './kubelet-flags';

export const kubeletDefaultsPath = '/etc/default/kubelet';

export function renderKubeletDefaults(pillar: Value, options: RenderOptions): Preview[] {
  const kubelet = kubeletFlags(pillar, options);
  if (!kubelet) return [];
  const { flags, errors, isVersionAssumed, version } = kubelet;
  const incomplete = isVersionAssumed
    ? [`The hyperkube image’s tag holds no version, so Kubernetes ${versionText(version)} is assumed.`]
    : [];
  const lines = daemonArgsLines(flags);
  return [buildPreview({ path: kubeletDefaultsPath, language: 'shell', lines, errors, incomplete })];
}

export function daemonArgsLines(flags: readonly KubeletFlag[]): (Line | string)[] {
  const lines = flags.map((flag) => ({ text: `${flagText(flag)} \\`, ...flagNote(flag) }));
  return ['DAEMON_ARGS="\\', ...lines, '"'];
}

/** What a line that stands for a flag says of it. */
export function flagNote(flag: KubeletFlag): Omit<Line, 'text'> {
  const { path, value, isDefault = false } = flag;
  return { help: flagHelp(flag), key: path && { path, isDefault }, value };
}

function flagHelp(flag: KubeletFlag): string {
  if (flag.value === virtletLabel && !flag.path)
    return 'The formula gives every compute node this label. It draws pods only while Virtlet is on.';
  const name = canonicalName(flag);
  const row = keyAt(masterKubeletKeys.kubelet, ['daemon_opts', name]);
  if (row?.label) return `${row.label}: ${row.help}`;
  return flagHelps.get(name) ?? 'An extra flag, passed to the kubelet as it is written.';
}
