/** A Kubernetes release without its patch number, which no formula looks at. */
export interface KubernetesVersion {
  readonly major: number;
  readonly minor: number;
}

/** Reads `1.11`, `1.11.3` and `v1.11.3-2`. */
export function parseVersion(text: string): KubernetesVersion | undefined {
  const match = /^v?(\d+)\.(\d+)(?:[.+-].*)?$/.exec(text.trim());
  return match ? { major: Number(match[1]), minor: Number(match[2]) } : undefined;
}

/** Whether the version is 1.`minor` or later. */
export function isAtLeast(version: KubernetesVersion, minor: number): boolean {
  return version.major > 1 || (version.major === 1 && version.minor >= minor);
}

export function versionText({ major, minor }: KubernetesVersion): string {
  return `${major}.${minor}`;
}

/** Why a cluster cannot go from one version of Kubernetes to the other. Undefined if it can. */
export function versionStepProblem(from: string, to: string): string | undefined {
  const [old, now] = [parseVersion(from), parseVersion(to)];
  if (!old || !now) return undefined;
  const step = now.major === old.major ? now.minor - old.minor : (now.major - old.major) * Infinity;
  if (step < 0) return 'A minor version cannot be lowered.';
  const next = versionText({ ...old, minor: old.minor + 1 });
  return step > 1 ? `A minor version cannot be skipped: upgrade to ${next} first.` : undefined;
}
