import { parseAddress } from '../../../net/address';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { hostOfUrl, isDirect, siteHosts } from '../../linux/direct-hosts';
import { readHost } from '../../linux/host-spec';
import { endpointHost } from './endpoint';
import { mirrorUrls } from './mirrors';
import { lineFrom, nodeFile } from './node-file';
import { nodePaths } from './paths';
import { isGiven, itemsIn, type Reading, wellFormed, wordOf } from './reading';
import { runtimeName } from './runtime';

export function proxyUrl(reading: Reading): PillarKey | undefined {
  return wellFormed(reading.key('kubeadm:firewall:proxy:url'));
}

/** no_proxy: the site's networks and names, those inside the cluster, the mirrors, and the user's own. */
function directHosts(reading: Reading): string[] {
  const networking = (name: string, usual: string): string[] => {
    const key = reading.key(`kubeadm:cluster:networking:${name}`);
    return (isGiven(key) ? wordOf(key, /^[\w.:/, -]+$/) : usual).split(/[, ]+/).filter(Boolean);
  };
  const isForMirrors = reading.key('kubeadm:firewall:proxy:forMirrors').isTrue();
  const downloadHosts = [
    ...(isForMirrors ? [] : mirrorUrls(reading).map((url) => hostOfUrl(url.text()))),
    ...itemsIn(reading.key('kubeadm:firewall:proxy:direct')).flatMap((key) => wellFormed(key)?.text() ?? []),
  ];
  const all = [
    ...siteHosts(readHost(reading.pillar)),
    ...networking('podSubnet', ''),
    ...networking('serviceSubnet', '10.96.0.0/12'),
    ...['svc', ...networking('dnsDomain', 'cluster.local')].map((domain) => `.${domain}`),
    wordOf(endpointHost(reading)),
    // Python, with which the playbook downloads, knows an IPv6 address only in brackets, and Go only without.
    ...downloadHosts.flatMap((host) =>
      host.includes(':') && parseAddress(host) !== undefined ? [host, `[${host}]`] : host,
    ),
  ];
  // A shell reads the list.
  const joined = reading.key('kubeadm:firewall:proxy:direct').withValue([...new Set(all)].join(','));
  return wordOf(joined, /^[\w.:/,*[\]-]+$/).split(',');
}

export function isProxied(reading: Reading, url: PillarKey): boolean {
  return proxyUrl(reading) !== undefined && !isDirect(hostOfUrl(url.text()), directHosts(reading));
}

export function proxyVariables(reading: Reading): [name: string, value: PillarKey][] {
  const url = proxyUrl(reading);
  if (!url) return [];
  const direct = reading.key('kubeadm:firewall:proxy:direct').withValue(directHosts(reading).join(','));
  return Object.entries({ HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: direct });
}

/** kubeadm is given no proxy. It fetches nothing itself, and would copy the password into the cluster. */
export function renderProxy(reading: Reading): Preview[] {
  const variables = proxyVariables(reading);
  if (variables.length === 0) return [];
  const { proxy, proxyLogin } = nodePaths;

  return [
    nodeFile(
      proxy,
      'shell',
      reading,
      variables.flatMap(([name, key]) =>
        // Go's programs read the upper-case names, and curl only http_proxy.
        [name, name.toLowerCase()].map((each) => lineFrom(key, `${each}="${key.text()}"`)),
      ),
    ),
    ...[runtimeName(reading), 'kubelet'].map((unit) =>
      nodeFile(`/etc/systemd/system/${unit}.service.d/proxy.conf`, 'plaintext', reading, [
        '[Service]',
        `EnvironmentFile=${proxy}`,
        '# The playbook writes this one, where the proxy needs a password.',
        `EnvironmentFile=-${proxyLogin}`,
      ]),
    ),
    nodeFile(nodePaths.proxiedPython, 'shell', reading, [
      '#!/bin/sh',
      '# The playbook downloads with this, so that the proxy is set and no command line holds its password.',
      'set -a',
      `. ${proxy}`,
      `[ ! -e ${proxyLogin} ] || . ${proxyLogin}`,
      'exec /usr/bin/python3 "$@"',
    ]),
  ];
}
