import { isZero, kubeletZeros } from '../../../../spec/kubelet-zeros';
import {
  isAtLeast,
  type KubernetesVersion,
  parseVersion,
  versionText,
} from '../../../../spec/kubernetes-version';
import type { Line, Preview, RenderOptions } from '../../../../spec/preview';
import { printYaml } from '../../../../yaml/print';
import { isTruthy } from '../../../../yaml/python';
import { dig, type Value } from '../../../../yaml/value';
import { canonicalName, type FlagRefusal } from '../../../programs/flag-refusals';
import { fieldValue, flagFields, repeated } from '../../../programs/kubelet-flag-fields';
import { isExact } from '../../../programs/tables';
import { buildPreview } from '../build-preview';
import type { KubeletFlag } from './flag';
import { daemonArgsLines, flagNote, kubeletDefaultsPath } from './kubelet-defaults';
import { kubeletFlags, virtletLabel } from './kubelet-flags';
import { refusedFlags, withoutRefused } from './refused-flags';

const oldest = 10;
const newest = 34;

/** The kubelets for which a KubeletConfiguration file can be previewed, newest first. */
export const targetVersions = Array.from(
  { length: newest - oldest + 1 },
  (_, index) => `1.${newest - index}`,
);

const kubeletConfigPath = '/etc/kubernetes/kubelet-config.yaml';

export interface KubeletConfiguration {
  /** The configuration file, and `/etc/default/kubelet` with the flags that remain. */
  readonly previews: readonly [config: Preview, flags: Preview];
  /** The formula's flags that this kubelet would refuse. Neither file has them. */
  readonly refused: readonly FlagRefusal[];
}

interface Setting {
  readonly path: readonly string[];
  readonly value: Value;
  readonly note: Omit<Line, 'text'>;
}

/** A configuration file has stricter defaults than the flags, and the formula's API server relies on these. */
const flagDefaults: KubeletFlag[] = [
  { name: 'anonymous-auth', value: 'true' },
  { name: 'authentication-token-webhook', value: 'false' },
  { name: 'authorization-mode', value: 'AlwaysAllow' },
  { name: 'read-only-port', value: '10255' },
];

/** A node's kubelet settings as a newer kubelet wants them, or undefined where it runs no kubelet. */
export function kubeletConfiguration(
  pillar: Value,
  options: RenderOptions,
  targetVersion: string,
): KubeletConfiguration | undefined {
  const kubelet = kubeletFlags(pillar, options);
  const version = parseVersion(targetVersion);
  if (!kubelet || !version) return undefined;
  const { errors } = kubelet;
  const refused =
    errors.length > 0
      ? []
      : refusedFlags('kubelet', kubelet.flags, version.minor).filter(
          ({ isAboutKey, severity }) => isAboutKey ?? severity !== 'warning',
        );
  const runsVirtlet = isTruthy(dig(pillar, 'kubernetes', 'common', 'addons', 'virtlet', 'enabled'));
  const accepted = kubelet.flags.flatMap((flag) => {
    // The formula gives every compute node this label, whether Virtlet runs or not.
    if (flag.value === virtletLabel && !flag.path && !runsVirtlet) return [];
    return withoutRefused(flag, refused) ?? [];
  });

  const settings = new Map<string, Setting>();
  const remaining: KubeletFlag[] = [{ name: 'config', value: kubeletConfigPath }];
  const unset = flagDefaults.filter(({ name }) => !accepted.some((flag) => canonicalName(flag) === name));
  for (const flag of [...accepted, ...unset]) {
    const name = canonicalName(flag);
    const { field, since = oldest } = flagFields.get(name) ?? {};
    // In the file, such a zero would mean the default.
    if (!field || !isAtLeast(version, since) || (kubeletZeros.has(field) && isZero(flag.value))) {
      remaining.push(flag);
      continue;
    }
    const value = fieldValue(name, flag.value ?? 'true');
    const earlier = name === 'register-with-taints' ? undefined : settings.get(name)?.value;
    const note = unset.includes(flag) ? { help: keptDefaultHelp } : flagNote(flag);
    settings.set(name, { path: field.split('.'), value: repeated(earlier, value), note });
  }

  const incomplete = caveats(accepted, version);
  const header = ['apiVersion: kubelet.config.k8s.io/v1beta1', 'kind: KubeletConfiguration'];
  const lines = [...header, ...settingLines([...settings.values()], 0)];
  return {
    previews: [
      buildPreview({ path: kubeletConfigPath, language: 'yaml', lines, errors, incomplete }),
      buildPreview({
        path: kubeletDefaultsPath,
        language: 'shell',
        lines: daemonArgsLines(remaining),
        errors,
        incomplete,
      }),
    ],
    refused,
  };
}

const keptDefaultHelp =
  'Keeps the open default that flags have. Tighten it once the API server has a client certificate for kubelets.';

function settingLines(settings: Setting[], depth: number): Line[] {
  const indent = '  '.repeat(depth);
  const names = new Set(settings.map(({ path }) => path[depth] ?? ''));
  return [...names].flatMap((name) => {
    const below = settings.filter(({ path }) => path[depth] === name);
    const leaf = below.find(({ path }) => path.length === depth + 1);
    if (!leaf) return [{ text: `${indent}${name}:` }, ...settingLines(below, depth + 1)];
    const texts = printYaml(new Map([[name, leaf.value]]))
      .trimEnd()
      .split('\n');
    const { value = '', ...note } = leaf.note;
    return texts.map((text) => ({
      ...note,
      text: indent + text,
      value: text.includes(value) ? value : undefined,
    }));
  });
}

function caveats(flags: readonly KubeletFlag[], version: KubernetesVersion): string[] {
  const names = flags.map(canonicalName);
  const notes = [];
  if (!isExact('kubelet', version.minor)) {
    notes.push(`The list of flags of kubelet ${versionText(version)} may be incomplete.`);
  }
  if (isAtLeast(version, 24) && !names.includes('container-runtime-endpoint')) {
    notes.push('Since 1.24 the kubelet cannot drive Docker itself: add the endpoint of a CRI runtime.');
  }
  return notes;
}
