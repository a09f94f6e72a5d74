import { blockAround } from '../../net/special-ranges';
import { formatCidr, overlaps, parseCidr, sizeOf, type Subnet, subnetAround } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import { isInSharedLayer } from '../../project/class-names';
import type { Project } from '../../project/project';

export interface CloneNetwork {
  readonly name: string;
  readonly subnet: string;
  /** Of the same size, where there is one near it. */
  readonly free?: string;
}

const mostTries = 1024;

/** The addresses and ranges that any cluster of the model spells out. */
function mentionedRanges({ model }: Project): Subnet[] {
  const texts = [...model.files].flatMap(([file, text]) =>
    isInSharedLayer(file) ? [] : (text.match(/(?<![\d.])\d{1,3}(\.\d{1,3}){3}(\/\d+)?/g) ?? []),
  );
  return [...new Set(texts)].flatMap((text) => parseCidr(text) ?? parseCidr(`${text}/32`) ?? []);
}

/** The cluster's networks, each with the nearest subnet that nothing in the model uses. */
export function cloneNetworks(project: Project): CloneNetwork[] {
  const networks = networksOf(project);
  const own = networks.map(({ subnet }) => subnet);
  // A range around one of the networks, such as a route to 10.0.0.0/8, is no network of its own.
  const taken = [
    ...own,
    ...mentionedRanges(project).filter((range) => !own.some((each) => overlaps(each, range))),
  ];
  return networks.map(({ name, subnet }) => {
    const block = blockAround(subnet.first);
    const free = [1, -1]
      .flatMap((step) =>
        Array.from(
          { length: mostTries },
          (_, index) => subnet.first + BigInt(step * (index + 1) * sizeOf(subnet)),
        ),
      )
      .map((first) => subnetAround(first, subnet.prefix))
      .find((each) => overlaps(each, block) && !taken.some((range) => overlaps(range, each)));
    if (free) taken.push(free);
    return { name, subnet: formatCidr(subnet), free: free && formatCidr(free) };
  });
}
