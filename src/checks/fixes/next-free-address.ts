import { changeValue } from '../../findings/edit-entry';
import type { CheckedCluster, RuleProblem } from '../../findings/rule';
import { type Address, addressPattern, formatAddress, parseAddress } from '../../net/address';
import { freeAddresses } from '../../net/ranges';
import { hostRange, usualSubnet } from '../../net/subnet';
import type { Project } from '../../project/project';
import type { OwnAddress } from '../../spec/node-spec';

/** Hands out addresses that nothing in the model uses, each of them once. */
export function addressFixer({
  machines,
}: CheckedCluster): (own: OwnAddress, hostname: string) => RuleProblem['fix'] {
  let taken: Set<Address> | undefined;
  const mentioned = (project: Project): Set<Address> => {
    const texts = [...project.inventory.files].flatMap(([file, text]) =>
      project.isEditable(file) ? (text.match(addressPattern) ?? []) : [],
    );
    const owned = machines.flatMap(({ spec }) => spec.addresses.map(({ value }) => value));
    return new Set([...owned, ...texts.flatMap((text) => parseAddress(text) ?? [])]);
  };
  return ({ value: address, subnet }, hostname) =>
    (site, project) => {
      if (typeof site.raw !== 'string' || parseAddress(site.raw) !== address) return undefined;
      taken ??= mentioned(project);
      const hosts = hostRange(subnet ?? usualSubnet(address));
      // The first address is usually the router's, whether the model says so or not.
      const free = freeAddresses({ ...hosts, first: hosts.first + 1n }, taken, address).next().value;
      if (free === undefined) return undefined;
      taken.add(free);
      return changeValue(
        site.raw,
        formatAddress(free),
        `Give ${hostname} the next free address, ${formatAddress(free)}`,
      )(site, project);
    };
}
