import { hostAndPort, usualSpelling } from '../../../net/address';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { endpointHost, usesLoopback } from './endpoint';
import { nodeDevice } from './netplan';
import { lineFrom, nodeFile } from './node-file';
import { apiServerPort, nodePaths } from './paths';
import { entriesIn, entryName, type Reading, wordOf } from './reading';
import { isControl } from './registration';

const checkScript = '/etc/keepalived/check-haproxy';

export function holdsVirtualAddress(reading: Reading): boolean {
  return isControl(reading) && reading.is('kubeadm:endpoint:balancer', 'keepalived');
}

export function runsHaproxy(reading: Reading): boolean {
  return usesLoopback(reading) || holdsVirtualAddress(reading);
}

export function renderHaproxy(reading: Reading): Preview[] {
  if (!runsHaproxy(reading)) return [];
  const host = endpointHost(reading).text();
  const port = reading.key('kubeadm:endpoint:port');
  const number = wordOf(port, /^\d+$/);
  const everywhere = host.includes(':') ? `:::${number} v4v6` : `:${number}`;
  const servers = entriesIn(reading.key('kubeadm:endpoint:members')).map(([, member]) =>
    lineFrom(
      member,
      `    server ${entryName(member, /^[\w.:-]+$/)} ${hostAndPort(wordOf(member), apiServerPort)}`,
    ),
  );
  return [
    nodeFile(nodePaths.haproxy, 'plaintext', reading, [
      'global',
      '    log /dev/log local0 notice',
      '    user haproxy',
      '    group haproxy',
      '',
      'defaults',
      '    mode tcp',
      '    log global',
      '    option redispatch',
      '    timeout connect 3s',
      '    # A watch or a shell in a pod may be silent for long.',
      '    timeout client 4h',
      '    timeout server 4h',
      '',
      'listen kubernetes-api',
      lineFrom(port, `    bind ${usesLoopback(reading) ? hostAndPort(host, number) : everywhere}`),
      '    balance leastconn',
      '    option httpchk GET /readyz',
      '    # Only the health check skips verifying. TLS from clients passes through untouched.',
      '    default-server check check-ssl verify none inter 2s fall 2 rise 2 on-marked-down shutdown-sessions',
      ...servers,
    ]),
  ];
}

export function renderKeepalived(reading: Reading): Preview[] {
  if (!holdsVirtualAddress(reading)) return [];
  const at = (name: string): PillarKey => reading.key(`kubeadm:endpoint:${name}`);
  const own = reading.key('kubeadm:node:address');
  const device = nodeDevice(reading);
  if (!device) own.fail('is on no interface, so keepalived has none to use');
  const name = own.other(device?.name ?? 'none', device?.namePath ?? []);
  const peers = entriesIn(at('members')).flatMap(([, member]) =>
    usualSpelling(member.text()) === usualSpelling(own.text())
      ? []
      : lineFrom(member, `        ${wordOf(member)}`),
  );
  // With no peer listed keepalived would multicast, so a lone node names its loopback.
  const loopback = own.text().includes(':') ? '::1' : '127.0.0.1';
  const addressed = peers.length > 0 ? peers : [lineFrom(own, `        ${loopback}`)];
  return [
    nodeFile(nodePaths.keepalived, 'plaintext', reading, [
      'global_defs {',
      '    enable_script_security',
      '    script_user root',
      '}',
      '',
      'vrrp_script haproxy {',
      `    script ${checkScript}`,
      '    interval 2',
      '    fall 2',
      '}',
      '',
      'vrrp_instance kubernetes_api {',
      '    # A node that comes back leaves the address where it is.',
      '    state BACKUP',
      '    nopreempt',
      lineFrom(name, `    interface ${wordOf(name)}`),
      lineFrom(at('routerId'), `    virtual_router_id ${wordOf(at('routerId'), /^\d+$/)}`),
      lineFrom(own, `    unicast_src_ip ${wordOf(own)}`),
      '    check_unicast_src',
      '    unicast_peer {',
      ...addressed,
      '    }',
      '    virtual_ipaddress {',
      lineFrom(at('address'), `        ${wordOf(at('address'))}`),
      '    }',
      '    track_script {',
      '        haproxy',
      '    }',
      '}',
    ]),
    nodeFile(checkScript, 'shell', reading, [
      '#!/bin/bash',
      '# The virtual address leaves a node whose HAProxy does not answer.',
      lineFrom(at('port'), `exec 3<>/dev/tcp/127.0.0.1/${wordOf(at('port'), /^\d+$/)}`),
    ]),
  ];
}
