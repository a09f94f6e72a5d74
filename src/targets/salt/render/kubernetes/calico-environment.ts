import type { Line, Preview, RenderOptions } from '../../../../spec/preview';
import type { Value } from '../../../../yaml/value';
import { buildPreview } from '../build-preview';
import { etcdEndpoints, readEngine, requireCalicoImages } from './engines';

export const calicoEnvironmentPath = '/etc/calico/network-environment';

export function renderCalicoEnvironment(pillar: Value, options: RenderOptions): Preview[] {
  const source = readEngine(pillar, options, 'calico');
  if (!source) return [];
  requireCalicoImages(source);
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
  return [buildPreview({ path: calicoEnvironmentPath, language: 'shell', lines, errors: role.errors })];
}
