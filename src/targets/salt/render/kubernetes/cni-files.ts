import { type JsonDraft, jsonLines, Slot } from '../../../../spec/json-lines';
import type { PillarKey } from '../../../../spec/pillar-key';
import type { Preview, RenderOptions } from '../../../../spec/preview';
import type { Value } from '../../../../yaml/value';
import { buildJsonPreview } from '../build-preview';
import { stateValue } from '../state-value';
import { type Engine, type EngineSource, etcdEndpoints, readEngine, requireCalicoImages } from './engines';

export const cniFolder = '/etc/cni/net.d/';

/** An engine's file name and content, or undefined where it has no file on this node. */
type CniFile = (source: EngineSource) => [name: string, content: JsonDraft] | undefined;

const kubernetes = { kubeconfig: '/etc/kubernetes/kubelet.kubeconfig' };

const calico: CniFile = (source) => {
  const { formula, role, pool, common, settings } = source;
  if (role !== pool) return undefined;
  requireCalicoImages(source);
  const isLatest = formula === '2018.11';
  const usesTls = settings.at('etcd').enables('ssl');
  const tlsFile = (name: string, help: string): Slot | undefined =>
    usesTls ? new Slot(settings.at('etcd', 'ssl', 'enabled'), help, `/var/lib/etcd/${name}`) : undefined;
  const hasPolicy = isLatest ? settings.enables('policy') : common.section('addons').enables('calico_policy');
  const mtu = settings.optional('mtu');
  const endpoints = etcdEndpoints(settings, usesTls ? 'https' : 'http');
  const content = {
    nodeName: nodeName(role),
    name: 'calico-k8s-network',
    cniVersion: isLatest ? '0.3.0' : undefined,
    type: 'calico',
    etcd_endpoints: new Slot(
      settings.at('etcd', 'members'),
      'The etcd members that hold Calico’s data.',
      endpoints,
    ),
    etcd_key_file: tlsFile('etcd-client.pem', 'The key with which Calico proves itself to etcd.'),
    etcd_cert_file: tlsFile('etcd-client.pem', 'The certificate that Calico shows to etcd.'),
    etcd_ca_cert_file: tlsFile('ca.pem', 'The CA that signs for etcd.'),
    policy: hasPolicy ? { type: 'k8s' } : undefined,
    mtu: mtu.isTrue() ? Slot.unquoted(mtu, 'The MTU of the interfaces of pods.') : undefined,
    log_level: isLatest
      ? new Slot(settings.optional('log_level', 'INFO'), 'How much the plugin logs.')
      : 'info',
    ipam: { type: 'calico-ipam' },
    kubernetes,
  };
  return ['10-calico.conf', content];
};

const flannel: CniFile = ({ formula }) => {
  // The oldest revision runs flanneld beside Docker, without CNI.
  if (formula === '2017.09') return undefined;
  const cniVersion = formula === '2018.11' ? '0.3.0' : undefined;
  const plugins: JsonDraft[] = [
    { type: 'flannel', cniVersion, delegate: { hairpinMode: true, isDefaultGateway: true } },
    { type: 'portmap', cniVersion, capabilities: { portMappings: true } },
  ];
  return [`${formula === '2018.11' ? 12 : 11}-flannel.conflist`, { name: 'cbr0', cniVersion, plugins }];
};

const opencontrail: CniFile = ({ formula, role, pool, settings }) => {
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
        address: new Slot(api.at('host'), 'The address of the OpenContrail controller’s API.'),
        port: Slot.unquoted(api.optional('port', 8082), 'The port of that API.'),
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
};

const genie: CniFile = ({ role, settings }) => {
  requireDownload(settings);
  const plugin = settings.at('default_plugin');
  const content = {
    name: 'k8s-pod-network',
    cniVersion: '0.3.0',
    type: 'genie',
    log_level: 'info',
    datastore_type: 'kubernetes',
    hostname: nodeName(role),
    default_plugin: plugin.isSet
      ? new Slot(stateValue(plugin), 'The plugin of pods that ask for none.')
      : undefined,
    policy: { type: 'k8s' },
    kubernetes,
  };
  return ['00-genie.conf', content];
};

const sriov: CniFile = ({ settings }) => {
  requireDownload(settings);
  const master = new Slot(stateValue(settings.at('interface')), 'The NIC whose virtual functions pods get.');
  const ipam = {
    type: 'host-local',
    subnet: new Slot(stateValue(settings.at('subnet')), 'The range from which those pods get addresses.'),
    routes: [{ dst: '0.0.0.0/0' }],
    gateway: new Slot(stateValue(settings.at('gateway')), 'Their default gateway.'),
  };
  return ['13-sriov.conf', { name: 'mynet', type: 'sriov', master, ipam }];
};

/** In the order of their file names, of which the kubelet uses the first. */
const cniFiles: [Engine, CniFile][] = [
  ['genie', genie],
  ['calico', calico],
  ['opencontrail', opencontrail],
  ['flannel', flannel],
  ['sriov', sriov],
];

export function renderCniFiles(pillar: Value, options: RenderOptions): Preview[] {
  return cniFiles.flatMap(([engine, cniFile]) => {
    const source = readEngine(pillar, options, engine);
    const file = source && cniFile(source);
    if (!source || !file) return [];
    const parts = { path: cniFolder + file[0], lines: jsonLines(file[1]), errors: source.role.errors };
    return [buildJsonPreview(parts, source.settings)];
  });
}

function nodeName(role: PillarKey): Slot {
  const name = role.at('host', 'name');
  const domain = role.at('host').optional('domain');
  const text = domain.isTrue() ? `${name.text()}.${domain.text()}` : name.text();
  return new Slot(name, 'The name by which the plugin knows this node.', text);
}

function requireDownload(settings: PillarKey): void {
  settings.at('source').required();
  settings.at('source_hash').required();
}
