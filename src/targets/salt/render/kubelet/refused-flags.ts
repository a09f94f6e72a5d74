import { closest, distance } from 'fastest-levenshtein';
import { isKubeletLabel } from '../../../../grammar/labels';
import { isAtLeast, type KubernetesVersion, versionText } from '../../../../spec/kubernetes-version';
import { canonicalName, type KubeletFlag } from './flag';
import { flagTable } from './flag-table';
import { expectedValue, readFlagValue } from './flag-values';

export interface RefusedFlag {
  readonly flag: KubeletFlag;
  /** One sentence that names the flag and the version. */
  readonly reason: string;
  /** What is left of the value, where only some of its labels or gates are refused. */
  readonly remainder?: string;
}

/** The flags with which a kubelet of this version would not start. */
export function refusedFlags(flags: readonly KubeletFlag[], version: KubernetesVersion): RefusedFlag[] {
  return flags.flatMap((flag) => {
    const refusal =
      refusedName(flag, version) ??
      refusedValue(flag, version) ??
      refusedParts(flag, version) ??
      refusedThreshold(flag, version, flags);
    if (!refusal) return [];
    const reason = `Kubelet ${versionText(version)} refuses --${flag.name}: ${refusal.cause}.`;
    return [{ flag, reason, remainder: refusal.remainder }];
  });
}

type Check = (
  flag: KubeletFlag,
  version: KubernetesVersion,
) => { cause: string; remainder?: string } | undefined;

const refusedName: Check = (flag, version) => {
  const name = canonicalName(flag);
  const { added, removed } = flagTable.get(name) ?? {};
  if (removed && isAtLeast(version, removed)) return { cause: `the flag was removed in 1.${removed}` };
  if (added && !isAtLeast(version, added)) return { cause: `the flag came in 1.${added}` };
  if (flagTable.has(name)) return undefined;
  const nearest = closest(name, [...flagTable.keys()]);
  const isMisspelt = name.length > 3 && distance(name, nearest) <= 2;
  if (isMisspelt) return { cause: `there is no such flag, and the nearest is --${nearest}` };
  return isAtLeast(version, 17) ? { cause: 'there is no such flag' } : undefined;
};

/** The first minor version without the code for a cloud; the rest went in 1.31. */
const cloudRemovedIn = new Map([
  ['openstack', 26],
  ['aws', 27],
]);

const refusedValue: Check = (flag, version) => {
  const name = canonicalName(flag);
  const { value = '' } = flag;
  if (/\s/.test(value)) return { cause: `systemd splits "${value}" at its spaces` };
  const kind = flagTable.get(name)?.kind;
  if (kind && readFlagValue(kind, flag.value) === undefined) {
    return { cause: `it takes ${expectedValue[kind]}, not "${value}"` };
  }
  if (name === 'container-runtime' && value !== 'remote' && isAtLeast(version, 24)) {
    return { cause: `since 1.24 the only runtime is "remote", not "${value}"` };
  }
  const isBuiltInCloud = name === 'cloud-provider' && value !== 'external' && value !== '';
  if (isBuiltInCloud && isAtLeast(version, cloudRemovedIn.get(value) ?? 31)) {
    return { cause: `${value} is no longer built in, and needs a cloud controller manager` };
  }
  return undefined;
};

const refusedParts: Check = (flag, version) => {
  const name = canonicalName(flag);
  const without = (
    isRefused: (key: string) => boolean,
    cause: (keys: string) => string,
  ): ReturnType<Check> => {
    const parts = (flag.value ?? '').split(',').map((text) => ({ text, key: text.replace(/=.*/, '') }));
    const refused = parts.filter(({ key }) => isRefused(key)).map(({ key }) => key);
    const remainder = parts.flatMap(({ text, key }) => (isRefused(key) ? [] : text)).join(',') || undefined;
    return refused.length > 0 ? { cause: cause(refused.join(', ')), remainder } : undefined;
  };
  if (name === 'node-labels' && isAtLeast(version, 16)) {
    return without(
      (key) => !isKubeletLabel(key),
      (keys) => `since 1.16 a node may not give itself the label ${keys}`,
    );
  }
  if (name === 'feature-gates' && isAtLeast(version, 14)) {
    return without(
      (key) => key === 'MountPropagation',
      (key) => `the gate ${key} was removed in 1.14`,
    );
  }
  return undefined;
};

/** Each of the two thresholds can clash with the other's default. */
function refusedThreshold(
  flag: KubeletFlag,
  version: KubernetesVersion,
  flags: readonly KubeletFlag[],
): ReturnType<Check> {
  if (!/^image-gc-(low|high)-threshold$/.test(canonicalName(flag))) return undefined;
  const percent = (end: string, fallback: number): number =>
    Number(
      flags.findLast((other) => canonicalName(other) === `image-gc-${end}-threshold`)?.value ?? fallback,
    );
  const [low, high] = [percent('low', 80), percent('high', 85)];
  const clashes = low < 0 || high > 100 || low > high || (low === high && isAtLeast(version, 17));
  if (!clashes) return undefined;
  return { cause: `the low threshold (${low}) must be below the high one (${high}), both from 0 to 100` };
}
