import type { CheckedNode } from '../../../../findings/checked-node';
import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, shown } from '../../../../findings/wording';
import type { Interface } from '../../../../spec/interface';
import { entryPaths } from '../../../../spec/sourced';
import { textsOf } from '../../../../yaml/plain';
import type { Path } from '../../../../yaml/value';

/** Why a key of an entry has no effect, if it has none. */
type Reason<Entry> = (entry: Entry, node: CheckedNode) => string | false;

const ofInterfaces: Record<string, Reason<Interface>> = {
  mtu: ({ proto }) => proto === 'dhcp' && 'ifupdown sets no MTU under proto: dhcp',
  gateway: ({ proto, address }) =>
    !address && (proto === 'dhcp' || proto === 'manual') && `ifupdown sets no gateway under proto: ${proto}`,
  name_servers: (_, node) =>
    node.isOn(['linux', 'network', 'resolv', 'dns']) &&
    'linux:network:resolv writes the whole of resolv.conf',
};

const ofVrrp: Record<string, Reason<Path>> = {
  unicast_peer: (at, node) => !node.isOn([...at, 'unicast_src_ip']) && 'unicast also needs unicast_src_ip',
  unicast_src_ip: (at, node) => !node.isOn([...at, 'unicast_peer']) && 'unicast also needs unicast_peer',
  address(at, node) {
    const all = textsOf(node.value([...at, 'addresses']));
    return (
      all.length > 0 && !all.includes(node.text([...at, 'address']) ?? '') && 'addresses takes its place'
    );
  },
  track_script(at, node) {
    const name = node.text([...at, 'track_script']);
    const isKnown = name === undefined || node.isOn(['keepalived', 'cluster', 'vrrp_scripts', name]);
    return !isKnown && 'vrrp_scripts has no script of that name';
  },
};

function* idleKeys(node: CheckedNode): Generator<[path: Path, reason: string | false]> {
  for (const device of node.spec.interfaces) {
    if (!device.isEnabled || !['eth', 'bond', 'vlan', 'bridge'].includes(device.type ?? '')) continue;
    for (const [name, reason] of Object.entries(ofInterfaces))
      yield [[...device.path, name], reason(device, node)];
  }
  for (const at of entryPaths(node.pillar, ['keepalived', 'cluster', 'instance'])) {
    if (!node.spec.vrrp.some(({ name }) => name === at.at(-1))) continue;
    for (const [name, reason] of Object.entries(ofVrrp)) yield [[...at, name], reason(at, node)];
  }
}

export default {
  id: 'idle-setting',
  severity: 'warning',
  explanation:
    'Some keys work only beside certain others. An mtu or a gateway does nothing under DHCP, nor name_servers while resolv is set, nor half of keepalived’s unicast settings.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          name_servers:\n          - 10.20.0.2',
  ownFilesOnly: true,

  *checkSettings(node) {
    for (const [path, reason] of idleKeys(node)) {
      if (!reason || !node.isOn(path)) continue;
      yield {
        message: `${keyName(path)} is ${shown(node.value(path))}, but has no effect: ${reason}.`,
        path,
        isAboutKey: true,
        fix: removeKey(String(path.at(-1))),
      };
    }
  },
} satisfies Rule;
