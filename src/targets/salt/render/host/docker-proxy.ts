import { PillarKey } from '../../../../spec/pillar-key';
import type { Line, Preview } from '../../../../spec/preview';
import { isOnAt } from '../../../../spec/sourced';
import type { Value } from '../../../../yaml/value';
import { buildPreview } from '../build-preview';

export const dockerProxyPath = '/etc/systemd/system/docker.service.d/http-proxy.conf';

const variables = [
  ['http', 'HTTP_PROXY', 'The proxy for registries without TLS.'],
  ['https', 'HTTPS_PROXY', 'The proxy for registries with TLS.'],
  ['no_proxy', 'NO_PROXY', 'What Docker reaches directly.'],
] as const;

export function renderDockerProxy(pillar: Value): Preview[] {
  if (![['enabled'], ['proxy', 'enabled']].every((steps) => isOnAt(pillar, ['docker', 'host', ...steps])))
    return [];
  const proxy = PillarKey.root(pillar).at('docker', 'host', 'proxy');
  const lines = variables.flatMap(([name, variable, help]): Line[] => {
    const key = proxy.optional(name);
    if (!key.isTrue()) return [];
    const value = name === 'no_proxy' ? key.items().map((item) => item.text()) : [key.text()];
    return [{ text: `Environment="${variable}=${value.join(',')}"`, key, help }];
  });
  if (lines.length === 0) return [];
  return [
    buildPreview({
      path: dockerProxyPath,
      language: 'plaintext',
      lines: ['[Service]', ...lines],
      errors: proxy.errors,
    }),
  ];
}
