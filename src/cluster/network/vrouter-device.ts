import { textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { formatAddress } from '../addresses/ipv4';
import { networksOf } from '../addresses/networks';
import { subnetOf } from '../addresses/subnet';
import { referenceTo } from '../fields/raw-value';
import { target, type Target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import { Refusal } from '../outcome';
import { pillarOf, type HostInterface, type InterfaceEditor } from './host-interface';

/** The device of OpenContrail's vRouter. It takes over the addressing of the NIC below it. */
export const vhost = 'vhost0';

const paramTarget = (name: string): Target => target('all', `_param:opencontrail_compute_${name}`);

/** The parameters that follow the device. */
export const vrouterTargets = ['iface', 'address', 'iface_mask', 'gateway'].map(paramTarget);

function isVrouter(pillar: Value | undefined, { name }: HostInterface): boolean {
  return name === vhost && dig(pillar, 'opencontrail', 'compute') !== undefined;
}

/** `what` completes "It cannot …". */
export function refuseVrouter({ draft, scope }: InterfaceEditor, each: HostInterface, what: string): void {
  if (!isVrouter(pillarOf(draft.project, scope), each)) return;
  throw new Refusal(
    `${vhost} is the vRouter’s device, and cannot ${what}. Choose its NIC, or another engine, under Network engine.`,
  );
}

/** The vRouter is told of its device's address and network in parameters of its own. */
export function followVrouterAddress(editor: InterfaceEditor, each: HostInterface): void {
  const { draft, scope } = editor;
  const pillar = pillarOf(draft.project, scope);
  if (!isVrouter(pillar, each)) return;
  const [address, netmask] = ['address', 'netmask'].map((key) =>
    textOf(dig(editor.named(vhost)?.settings, key)),
  );
  const subnet = subnetOf(address, netmask);
  if (!subnet) return;
  const present = (name: string): string | undefined =>
    textOf(dig(pillar, '_param', `opencontrail_compute_${name}`));
  const write = (name: string, value: Value | undefined): void => {
    if (value === undefined || present(name) === undefined) return;
    writeField(draft, scope, [paramTarget(name)], value, { follow: false });
  };
  if (present('address') !== address) write('address', editor.raw(each.key, 'address'));
  if (present('iface_mask') !== String(subnet.prefix)) write('iface_mask', subnet.prefix);
  if (subnetOf(present('gateway'), netmask)?.first === subnet.first) return;
  const network = networksOf(draft.project).find((other) => other.subnet.first === subnet.first);
  const gateway = `${network?.name}_network_gateway`;
  write(
    'gateway',
    dig(pillar, '_param', gateway) ? referenceTo(`_param:${gateway}`) : formatAddress(subnet.first + 1),
  );
}
