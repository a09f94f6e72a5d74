import type { CniFile, EngineSource } from '../../../../engines/salt-part';
import { JsonSlot } from '../../../../spec/json-lines';
import type { PillarKey } from '../../../../spec/pillar-key';
import { stateValue } from '../state-value';

function requireDownload(settings: PillarKey): void {
  settings.at('source').required();
  settings.at('source_hash').required();
}

function genie({ nodeName, settings }: EngineSource): CniFile {
  requireDownload(settings);
  const plugin = settings.at('default_plugin');
  const content = {
    name: 'k8s-pod-network',
    cniVersion: '0.3.0',
    type: 'genie',
    log_level: 'info',
    datastore_type: 'kubernetes',
    hostname: nodeName(),
    default_plugin: plugin.isSet
      ? new JsonSlot(stateValue(plugin), 'The plugin of pods that ask for none.')
      : undefined,
    policy: { type: 'k8s' },
    kubernetes: { kubeconfig: '/etc/kubernetes/kubelet.kubeconfig' },
  };
  return ['00-genie.conf', content];
}

function sriov({ settings }: EngineSource): CniFile {
  requireDownload(settings);
  const master = new JsonSlot(
    stateValue(settings.at('interface')),
    'The NIC whose virtual functions pods get.',
  );
  const ipam = {
    type: 'host-local',
    subnet: new JsonSlot(stateValue(settings.at('subnet')), 'The range from which those pods get addresses.'),
    routes: [{ dst: '0.0.0.0/0' }],
    gateway: new JsonSlot(stateValue(settings.at('gateway')), 'Their default gateway.'),
  };
  return ['13-sriov.conf', { name: 'mynet', type: 'sriov', master, ipam }];
}

/** What revision 2018.11 can install beside an engine, by its key under `network`. */
export const cniPlugins = { genie, sriov };
