/** What the wizard and `new` say of a target: its `choice.ts`, which loads none of its code. */
export interface TargetChoice {
  /** Users type it, as `--target ID`. */
  readonly id: string;
  readonly label: string;
  readonly summary: string;
  /** The versions of Kubernetes to choose from, the default first. None where the target fixes it. */
  readonly versions: readonly { readonly version: string; readonly isSupported: boolean }[];
  /** Whether a machine besides the nodes deploys them, and takes an address. */
  readonly hasMaster: boolean;
  readonly hasIpv6: boolean;
}

/** By name. The first that can deploy the chosen engine is the default. */
export const targetChoices = Object.values(
  import.meta.glob<TargetChoice>('./*/choice.ts', { import: 'default', eager: true }),
);

/** A target's versions as a list offers them. */
export function versionOptions({ versions }: TargetChoice): { value: string; label: string }[] {
  return versions.map(({ version, isSupported }) => ({
    value: version,
    label: isSupported ? version : `${version} (out of support)`,
  }));
}
