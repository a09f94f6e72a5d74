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
import { dig, isList, isMapping, type Value } from '../../../../yaml/value';
import { buildPreview } from '../build-preview';
import { canonicalName, type KubeletFlag } from './flag';
import { flagTable } from './flag-table';
import { readFlagValue } from './flag-values';
import { daemonArgsLines, flagNote, kubeletDefaultsPath } from './kubelet-defaults';
import { kubeletFlags, virtletLabel } from './kubelet-flags';
import { type RefusedFlag, refusedFlags } from './refused-flags';

const oldest = 10;
const newest = 34;

/** The kubelets for which a KubeletConfiguration file can be previewed, newest first. */
export const targetVersions = Array.from(
  { length: newest - oldest + 1 },
  (_, index) => `1.${newest - index}`,
);

/** The minor versions whose real kubelets the tables of flags were compared with. */
const measuredMinors = [17, 18, 20, 21, 22, 23, 24, 25, 29, 30, 31, 32, 33, 34];

const kubeletConfigPath = '/etc/kubernetes/kubelet-config.yaml';

export interface KubeletConfiguration {
  /** The configuration file, and `/etc/default/kubelet` with the flags that remain. */
  readonly previews: readonly [config: Preview, flags: Preview];
  /** The formula's flags that this kubelet would refuse. Neither file has them. */
  readonly refused: readonly RefusedFlag[];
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
  const refused = errors.length > 0 ? [] : refusedFlags(kubelet.flags, version);
  const runsVirtlet = isTruthy(dig(pillar, 'kubernetes', 'common', 'addons', 'virtlet', 'enabled') ?? false);
  const accepted = kubelet.flags.flatMap((flag) => {
    // The formula gives every compute node this label, whether Virtlet runs or not.
    if (flag.value === virtletLabel && !flag.path && !runsVirtlet) return [];
    const refusal = refused.find((candidate) => candidate.flag === flag);
    if (!refusal) return [flag];
    return refusal.remainder ? [{ ...flag, value: refusal.remainder }] : [];
  });

  const settings = new Map<string, Setting>();
  const remaining: KubeletFlag[] = [{ name: 'config', value: kubeletConfigPath }];
  const unset = flagDefaults.filter(({ name }) => !accepted.some((flag) => canonicalName(flag) === name));
  for (const flag of [...accepted, ...unset]) {
    const name = canonicalName(flag);
    const { kind = 'text', field, fieldSince = 10 } = flagTable.get(name) ?? {};
    const value = field && isAtLeast(version, fieldSince) ? readFlagValue(kind, flag.value) : undefined;
    // In the file, such a zero would mean the default.
    if (!field || value === undefined || (kubeletZeros.has(field) && isZero(flag.value))) {
      remaining.push(flag);
      continue;
    }
    const earlier = kind === 'taints' ? undefined : settings.get(name)?.value;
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

/** A repeated flag adds to a list or a mapping, and replaces anything else. */
function repeated(earlier: Value | undefined, later: Value): Value {
  if (isList(earlier) && isList(later)) return [...earlier, ...later];
  return isMapping(earlier) && isMapping(later) ? new Map([...earlier, ...later]) : later;
}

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
  if (!measuredMinors.includes(version.minor)) {
    notes.push(`The list of flags was not compared with a real kubelet ${versionText(version)}.`);
  }
  if (isAtLeast(version, 24) && !names.includes('container-runtime-endpoint')) {
    notes.push('Since 1.24 the kubelet cannot drive Docker itself: add the endpoint of a CRI runtime.');
  }
  if (flags.some(({ name, value }) => /^feature.gates$/.test(name) && value !== 'MountPropagation=true')) {
    notes.push('Feature gates are carried over without checking that this kubelet has them.');
  }
  return notes;
}
