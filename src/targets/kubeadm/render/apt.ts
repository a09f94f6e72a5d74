import type { Line, Preview } from '../../../spec/preview';
import { hostOfUrl } from '../../linux/direct-hosts';
import { mirrorOf, systemSources } from './mirrors';
import { lineFrom, nodeFile } from './node-file';
import { nodePaths } from './paths';
import { isProxied, proxyUrl } from './proxy';
import type { Reading } from './reading';

const sourcesFolder = '/etc/apt/cluster-model.list.d';

/** apt has no no_proxy, so each repository that is reached directly is named. */
function proxyLines(reading: Reading): Line[] {
  const url = proxyUrl(reading);
  if (!url) return [];
  const repositories = [
    mirrorOf(reading, 'kubernetes'),
    mirrorOf(reading, 'docker'),
    ...systemSources(reading),
  ];
  const direct = new Map(
    repositories.flatMap((key) => (key && !isProxied(reading, key) ? [[hostOfUrl(key.text()), key]] : [])),
  );
  return ['http', 'https'].flatMap((scheme) => [
    lineFrom(url, `Acquire::${scheme}::Proxy "${url.text()}";`),
    ...[...direct].map(([host, key]) => lineFrom(key, `Acquire::${scheme}::Proxy::${host} "DIRECT";`)),
  ]);
}

/** The machine's own sources stay where they are, and count again once these files are gone. */
export function renderApt(reading: Reading): Preview[] {
  const sources = systemSources(reading).map((key) => lineFrom(key, key.text()));
  const key = reading.key('kubeadm:firewall:mirrors:system');
  const places = [
    lineFrom(key, `Dir::Etc::SourceList "${nodePaths.packageSources}";`),
    lineFrom(key, `Dir::Etc::SourceParts "${sourcesFolder}";`),
  ];
  const files = {
    [nodePaths.apt]: [...proxyLines(reading), ...(sources.length > 0 ? places : [])],
    [`${sourcesFolder}/system.list`]: sources,
  };
  return Object.entries(files).flatMap(([path, lines]) =>
    lines.length > 0 ? nodeFile(path, 'plaintext', reading, lines) : [],
  );
}
