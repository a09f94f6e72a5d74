import { saltParts } from '../../../engines/salt-parts';
import { address, childOf, choice, cidr, closed, flag, type Key, type Keys, text } from '../../../spec/key';
import type { Path } from '../../../yaml/value';

const plugin: Keys = {
  source: text('The address of the plug-in’s archive.'),
  source_hash: text('The checksum that the archive must have.'),
};

/** The keys that stood directly under `network` in the flat layout, each with its new place. */
function flatKeys(network: Path): Keys {
  const entries = [...saltParts].flatMap(([family, { flat, keys }]): [string, Key][] => {
    const moved = (key: Key, name: string): Key => ({
      ...key,
      movedTo: [...network, family, ...(key.movedTo ?? [name])],
    });
    const images = Object.entries(flat?.images ?? {}).map(([name, oldName]): [string, Key] => {
      const image = childOf(keys, name) ?? keys;
      return [oldName, moved(closed(image.help, { image: moved(image, name) }), name)];
    });
    const others = Object.entries(flat?.keys ?? {}).map(([name, key]): [string, Key] => [
      name,
      moved(key, name),
    ]);
    return [...others, ...images, ...Object.entries(flat?.retired ?? {})];
  });
  return Object.fromEntries(entries);
}

/** Engines shared the names of flat keys, so the engine in use has the first claim to one. */
export function newPlaceOfFlatKey(movedTo: Path, inUse: readonly string[]): Path {
  const owner = inUse.find((family) => {
    const key = saltParts.get(family)?.keys.children?.[String(movedTo.at(-1))];
    return key && !key.unread;
  });
  return owner === undefined ? movedTo : movedTo.with(-2, owner);
}

export function networkKeys(role: 'master' | 'pool'): Key {
  return closed('The network engine that connects pods.', {
    ...flatKeys(['kubernetes', role, 'network']),
    engine: choice('The engine in the older layouts. Formula 2018.11 wants none here.', [
      'none',
      ...saltParts.keys(),
    ]),
    ...Object.fromEntries([...saltParts].map(([family, { keys }]) => [family, keys])),
    genie: closed('CNI-Genie lets each pod choose among several engines.', {
      ...plugin,
      enabled: flag('Lets several engines run side by side.', { default: false }),
      default_plugin: text('The engine of pods that do not choose one.'),
    }),
    sriov: closed('SR-IOV gives pods a share of a physical NIC.', {
      ...plugin,
      enabled: flag('Installs the SR-IOV plug-in.', { default: false }),
      interface: text('The NIC to share.', { namesDevice: {} }),
      subnet: cidr('The range from which those pods take their addresses.'),
      gateway: address('The gateway of that range.'),
    }),
  });
}
