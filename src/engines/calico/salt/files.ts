import { JsonSlot } from '../../../spec/json-lines';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Line } from '../../../spec/preview';
import type { CniFile, EngineSource } from '../../salt-part';

function etcdEndpoints(settings: PillarKey, scheme: 'http' | 'https'): string {
  return settings
    .at('etcd', 'members')
    .items()
    .map((member) => `${scheme}://${member.at('host').text()}:${member.at('port').text()}`)
    .join(',');
}

/** The states that write Calico's files also copy programs out of its images. */
function requireImages({ formula, role, pool, settings }: EngineSource): void {
  const images = {
    '2017.09': { pool: ['calicoctl:image', 'cni:image'], master: ['version', 'hash'] },
    '2018.02': { pool: ['calicoctl_image', 'cni_image'], master: ['calicoctl_image'] },
    '2018.11': { pool: ['calicoctl_image', 'image', 'cni_image'], master: ['calicoctl_image'] },
  }[formula][role === pool ? 'pool' : 'master'];
  for (const image of images) settings.at(...image.split(':')).required();
}

export function calicoCniFile(source: EngineSource): CniFile | undefined {
  const { formula, role, pool, common, settings } = source;
  if (role !== pool) return undefined;
  requireImages(source);
  const isLatest = formula === '2018.11';
  const usesTls = settings.at('etcd').enables('ssl');
  const tlsFile = (name: string, help: string): JsonSlot | undefined =>
    usesTls ? new JsonSlot(settings.at('etcd', 'ssl', 'enabled'), help, `/var/lib/etcd/${name}`) : undefined;
  const hasPolicy = isLatest ? settings.enables('policy') : common.section('addons').enables('calico_policy');
  const mtu = settings.optional('mtu');
  const endpoints = etcdEndpoints(settings, usesTls ? 'https' : 'http');
  const content = {
    nodeName: source.nodeName(),
    name: 'calico-k8s-network',
    cniVersion: isLatest ? '0.3.0' : undefined,
    type: 'calico',
    etcd_endpoints: new JsonSlot(
      settings.at('etcd', 'members'),
      'The etcd members that hold Calico’s data.',
      endpoints,
    ),
    etcd_key_file: tlsFile('etcd-client.pem', 'The key with which Calico proves itself to etcd.'),
    etcd_cert_file: tlsFile('etcd-client.pem', 'The certificate that Calico shows to etcd.'),
    etcd_ca_cert_file: tlsFile('ca.pem', 'The CA that signs for etcd.'),
    policy: hasPolicy ? { type: 'k8s' } : undefined,
    mtu: mtu.isTrue() ? JsonSlot.unquoted(mtu, 'The MTU of the interfaces of pods.') : undefined,
    log_level: isLatest
      ? new JsonSlot(settings.optional('log_level', 'INFO'), 'How much the plugin logs.')
      : 'info',
    ipam: { type: 'calico-ipam' },
    kubernetes: { kubeconfig: '/etc/kubernetes/kubelet.kubeconfig' },
  };
  return ['10-calico.conf', content];
}

export function environmentLines(source: EngineSource): Line[] {
  requireImages(source);
  const { role, pool, settings } = source;
  const address = role === pool ? role.at('address') : role.at('apiserver', 'address');
  const lines: Line[] = [
    {
      text: `DEFAULT_IPV4=${address.text()}`,
      key: address,
      help: 'The address from which Calico reaches other nodes.',
    },
  ];
  if (role === pool) {
    const host = pool.at('apiserver', 'host');
    const text = `KUBERNETES_MASTER=${host.text()}:${pool.at('apiserver', 'secure_port').text()}`;
    lines.push({ text, key: host, help: 'The address and port of the API server.' });
  }
  lines.push({
    text: `ETCD_ENDPOINTS=${etcdEndpoints(settings, 'http')}`,
    key: settings.at('etcd', 'members'),
    help: 'The etcd members that hold Calico’s data. This file says http even with TLS.',
  });
  return lines;
}
