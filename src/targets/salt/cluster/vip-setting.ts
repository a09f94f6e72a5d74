import type { Draft } from '../../../edit/draft';
import { displayItems } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import type { Project } from '../../../project/project';
import { segmentsOf } from '../../../project/segments';
import { typedText } from '../../../spec/input';
import { controlNodes, type RoleKey, roleKey, settingAt, wholeCluster } from '../../../spec/setting';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { requireFreeAddress } from '../../linux/network/free-address';
import { interfacesOf, pillarOf } from '../../linux/network/host-interface';
import { pillarKeys } from '../keys/pillar-keys';

const keys = [roleKey('kubernetes', '_param:cluster_vip_address')];

function setVip(draft: Draft, address: string): void {
  requireFreeAddress(draft.project, segmentsOf(draft.project), address);
  writeField(draft, wholeCluster, keys, address);
}

export const vipSetting: FormSetting = {
  ...settingAt(pillarKeys, keys, ['_param', 'kubernetes_control_address']),
  write: (draft, _, value) => setVip(draft, typedText(value)),
};

const instances = ['keepalived', 'cluster', 'instance'];

/** The interface of the keepalived instance that holds the API's address. */
function vipInterfaceKeys(project: Project): RoleKey[] {
  const pillar = pillarOf(project, controlNodes);
  const vip = textOf(dig(pillar, '_param', 'cluster_vip_address')) ?? '';
  const holders = entriesOf(dig(pillar, ...instances)).filter(([, instance]) =>
    displayItems(dig(instance, 'addresses') ?? dig(instance, 'address')).includes(vip),
  );
  if (holders.length === 0) return [roleKey('control', '_param:keepalived_vip_interface')];
  return holders.map(([name]) => ({ role: 'control', path: [...instances, name, 'interface'] }));
}

export function vipInterfaceSetting(project: Project): FormSetting {
  const suggestions = interfacesOf(project, controlNodes).flatMap(({ name, proto }) =>
    proto === 'manual' ? [] : name,
  );
  return settingAt(pillarKeys, vipInterfaceKeys(project), ['_param', 'keepalived_vip_interface'], {
    suggestions,
  });
}
