import { JsonSlot } from '../../../spec/json-lines';
import { numberOf } from '../../../spec/numbers';
import type { PillarKey } from '../../../spec/pillar-key';
import type { CniFile, EngineSource } from '../../salt-part';

export function contrailCniFile({ formula, role, pool, settings }: EngineSource): CniFile | undefined {
  if (role !== pool) return undefined;
  const isLatest = formula === '2018.11';
  // Only the text counts as version 3, whose plugin is copied out of an image.
  if (settings.optional('version', '3.0').value === '3.0') {
    (isLatest ? settings.at('cni_image') : settings.at('contrail_cni', 'image')).required();
  }
  const api = settings.at('config', 'api');
  const content = {
    cniVersion: isLatest && pool.at('network').enables('genie') ? '0.3.0' : '0.2.0',
    contrail: {
      apiserver: {
        address: new JsonSlot(api.at('host'), 'The address of the OpenContrail controller’s API.'),
        port: JsonSlot.unquoted(api.optional('port', 8082), 'The port of that API.'),
        'default-domain': 'default-domain',
      },
      vrouter: { ip: '127.0.0.1', port: 9091 },
      dir: '/var/lib/contrail/ports',
    },
    log: { dir: '/var/log/contrail/cni', level: '10' },
    name: 'opencontrail',
    type: 'opencontrail',
  };
  return ['11-opencontrail.conf', content];
}

/** OpenContrail 4 runs its control nodes without CNI. */
export function controlLacksCni(master: PillarKey): boolean {
  const { value } = master.at('network', 'opencontrail').optional('version', 3);

  // Python 2 ranks any text above any number, so a quoted '3.0' counts as version 4.
  if (value === null || typeof value === 'boolean' || (numberOf(value) ?? Infinity) < 4) return false;
  const enabled = master.optional('enabled');
  if (!enabled.isTrue()) enabled.fail('must be true on a control node with OpenContrail 4');
  return true;
}
