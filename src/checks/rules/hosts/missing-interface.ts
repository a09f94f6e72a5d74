import { isUnresolved } from '../../../findings/checked-node';
import { replaceOnLine } from '../../../findings/edit-entry';
import { nearest } from '../../../findings/nearest';
import type { Problem, Rule } from '../../../findings/rule';
import { listed, suggesting } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { contains } from '../../../net/subnet';
import type { Path } from '../../../yaml/value';
import { vipsOf } from '../../facts/addresses';
import { interfacesPath, lowerDevices, mayBeProvisioned } from '../../facts/interfaces';

export default {
  id: 'missing-interface',
  severity: 'error',
  explanation:
    'A bond’s members, a VLAN’s parent, a bridge’s ports and the VIP’s interface are named as on the node: by an entry’s name where it has one, and not by its key. A NIC that comes before those of the model may be left to the provisioning system.',
  example: 'parameters:\n  _param:\n    keepalived_vip_interface: bond0',
  needsRealLayers: true,

  *checkSettings(node) {
    const { interfaces } = node;
    const names = interfaces.map(({ name }) => name);
    const missing = (name: string, path: Path, what: string, effect: string, fitting?: string): Problem => {
      const byKey = interfaces.find(({ key }) => key === name)?.name;
      const meant = byKey ?? fitting ?? nearest(name, names)?.name;
      return {
        message: `${what} ${name}, which is not among the interfaces (${listed(names, 'and', 8)}), so ${effect}${suggesting(meant)}`,
        path,
        cause: name,
        isAboutKey: path.length === interfacesPath.length + 1 && path[0] === 'linux',
        part: (piece) => piece === name,
        fix:
          meant === undefined || (path.length === interfacesPath.length + 1 && path[0] === 'linux')
            ? undefined
            : replaceOnLine(name, meant, `Change it to ${meant}`),
      };
    };
    const isAbsent = (name: string): boolean => !names.includes(name) && !isUnresolved(name);

    for (const each of interfaces.filter(({ isEnabled, type }) => isEnabled && !/ovs/.test(type ?? ''))) {
      const seen = new Set<string>();
      for (const { name, path } of lowerDevices(each)) {
        const needsEntry = path.includes('use_interfaces') || each.type === 'bond';
        if (!isAbsent(name) || seen.has(name) || (!needsEntry && mayBeProvisioned(name, interfaces)))
          continue;
        seen.add(name);
        yield missing(name, path, `${each.name} is built on`, 'it cannot come up on it');
      }
      const master = node.text([...each.path, 'master']);
      if (master && isAbsent(master))
        yield missing(master, [...each.path, 'master'], `${each.name} is a member of`, 'it joins no bond');
      for (const [index, item] of node.items([...each.path, 'require_interfaces']).entries()) {
        if (isAbsent(String(item)))
          yield missing(
            String(item),
            [...each.path, 'require_interfaces', index],
            `${each.name} requires`,
            'Salt fails',
          );
      }
    }
    for (const { device, address, instancePath } of vipsOf(node)) {
      const fitting = interfaces.find(({ subnet }) => subnet && contains(subnet, address))?.name;
      if (device === undefined || !isAbsent(device) || (!fitting && mayBeProvisioned(device, interfaces)))
        continue;
      yield missing(
        device,
        [...instancePath, 'interface'],
        `The VIP ${formatAddress(address)} is put on`,
        'keepalived cannot announce it',
        fitting,
      );
    }
  },
} satisfies Rule;
