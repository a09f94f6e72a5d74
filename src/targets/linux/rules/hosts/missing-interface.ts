import { replaceOnLine } from '../../../../findings/edit-entry';
import { nearest } from '../../../../findings/nearest';
import type { Rule, RuleProblem } from '../../../../findings/rule';
import { listed, suggesting } from '../../../../findings/wording';
import { formatAddress } from '../../../../net/address';
import { groupBy } from '../../../../spec/group-by';
import { interfaceReaching } from '../../../../spec/interface';
import { isUnresolved, itemPaths, type Sourced, textAt } from '../../../../spec/sourced';

/**
 * Whether a device that the model leaves out may be there all the same. Models often leave the first
 * NIC, from which the node boots, to the provisioning system.
 */
function mayBeProvisioned(name: string, names: readonly string[]): boolean {
  const split = (device: string): string[] => /^(e[a-z\d]*?)(\d+)$/.exec(device)?.slice(1) ?? [];
  const [family, number] = split(name);
  const precedes = ([other, its]: string[]): boolean => other === family && Number(number) < Number(its);
  return name === 'lo' || names.length === 0 || (family !== undefined && names.map(split).some(precedes));
}

export default {
  id: 'missing-interface',
  severity: 'error',
  explanation:
    'A bond’s members, a VLAN’s parent, a bridge’s ports and the VIP’s interface are named as on the node: by an entry’s name where it has one, and not by its key. A NIC that comes before those of the model may be left to the provisioning system.',
  example: 'parameters:\n  _param:\n    keepalived_vip_interface: bond0',
  needsRealLayers: true,

  *checkSettings({ pillar, spec, target }) {
    const { interfaces } = spec;
    const names = interfaces.map(({ name }) => name);
    const isAbsent = (device: Sourced<string> | undefined): device is Sourced<string> =>
      device !== undefined && !names.includes(device.value) && !isUnresolved(device.value);
    const missing = (
      { value: name, path }: Sourced<string>,
      what: string,
      effect: string,
      fitting?: string,
    ): RuleProblem => {
      const meant = interfaces.find(({ key }) => key === name)?.name ?? fitting ?? nearest(name, names)?.name;
      const isAboutKey = interfaces.some((each) => each.path === path);
      return {
        message: `${what} ${name}, which is not among the interfaces (${listed(names, 'and', 8)}), so ${effect}${suggesting(meant)}`,
        path,
        cause: name,
        isAboutKey,
        part: (piece) => piece === name,
        fix: meant === undefined || isAboutKey ? undefined : replaceOnLine(name, meant),
      };
    };

    for (const { name, path, lower, type, isEnabled } of interfaces) {
      if (!isEnabled || type?.includes('ovs')) continue;
      const lacking = lower.filter(
        (each) => isAbsent(each) && !(each.tie === 'parent' && mayBeProvisioned(each.value, names)),
      );
      for (const [device] of groupBy(lacking, ({ value }) => value).values())
        yield missing(device, `${name} is built on`, 'it cannot come up on it');
      const master = textAt(pillar, [...path, 'master']);
      if (master?.value && isAbsent(master))
        yield missing(master, `${name} is a member of`, 'it joins no bond');
      const required = itemPaths(pillar, [...path, 'require_interfaces']).map((item) => textAt(pillar, item));
      for (const device of required.filter(isAbsent))
        yield missing(device, `${name} requires`, `${target.label} fails`);
    }
    for (const { device, value } of spec.virtualAddresses) {
      const fitting = interfaceReaching(interfaces, value)?.name;
      if (!isAbsent(device) || (!fitting && mayBeProvisioned(device.value, names))) continue;
      yield missing(
        device,
        `The VIP ${formatAddress(value)} is put on`,
        'keepalived cannot announce it',
        fitting,
      );
    }
  },
} satisfies Rule;
