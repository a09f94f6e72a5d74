import { isKubeletLabel } from '../../../grammar/labels';
import { rackParam, zoneLabel } from '../../../project/racks';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { argumentList, clusterConfiguration, kubeadmApi } from './cluster-config';
import { clusterKubelet, kubeletPatch } from './kubelet-config';
import { nodeAddresses } from './node-addresses';
import { yamlFile } from './node-file';
import { apiServerPort, nodePaths } from './paths';
import { asText, entriesIn, entryName, isGiven, itemsIn, Reading, wordOf } from './reading';
import { criSocket } from './runtime';
import { type Members, type Tree, withGiven } from './tree';

export function isControl(reading: Reading): boolean {
  return reading.is('kubeadm:node:role', 'control');
}

export function startsCluster(reading: Reading): boolean {
  const [first] = entriesIn(reading.key('kubeadm:endpoint:members'));
  return isControl(reading) && first?.[0] === reading.key('linux:system:name').text();
}

function taintOf(item: PillarKey): Tree {
  const [, key, value, effect] = /^([^=:]+)(?:=([^=:]*))?:(\w+)$/.exec(asText(item).text()) ?? [];
  if (!key || !effect) item.fail('is not a taint such as gpu=yes:NoSchedule');
  return {
    key: item.withValue(key ?? ''),
    value: value ? item.withValue(value) : undefined,
    effect: item.withValue(effect ?? ''),
  };
}

function taintsOf(reading: Reading): Tree[] {
  const keepsPodsOff = isControl(reading) && !reading.key('kubeadm:node:schedulable').isTrue();
  return [
    ...(keepsPodsOff ? [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }] : []),
    ...itemsIn(reading.key('kubeadm:node:taints')).map(taintOf),
  ];
}

/** A node's zone is its rack, also where a class has replaced all its labels. Only a null takes it away. */
export function zoneOf(reading: Reading): PillarKey {
  const label = reading.key('kubeadm:node:labels').at(zoneLabel);
  return label.value === undefined
    ? label.withValue(reading.key(`_param:${rackParam}`).value ?? null)
    : label;
}

/** Each label with its value as text. */
export function labelsOf(reading: Reading): [string, string][] {
  const labels = new Map([...entriesIn(reading.key('kubeadm:node:labels')), [zoneLabel, zoneOf(reading)]]);
  return [...labels.values()]
    .filter(isGiven)
    .map((key) => [
      entryName(key, /^\w[\w./-]*$/),
      typeof key.value === 'boolean' ? String(key.value) : wordOf(key, /^[\w.-]*$/),
    ]);
}

function registration(reading: Reading, cluster: Reading): Members {
  const labels = labelsOf(reading)
    .filter(([name]) => isKubeletLabel(name))
    .map((pair) => pair.join('='));
  const flags = {
    'node-ip': reading.key('kubeadm:node:address').withValue(
      nodeAddresses(reading)
        .map((key) => key.text())
        .join(','),
    ),
    'node-labels':
      labels.length > 0 ? reading.key('kubeadm:node:labels').withValue(labels.join(',')) : undefined,
  };
  return {
    nodeRegistration: {
      name: asText(reading.key('linux:system:name')),
      criSocket: criSocket(reading),
      taints: taintsOf(reading),
      kubeletExtraArgs: argumentList(flags, reading.key('kubeadm:node:kubeletExtraArgs')),
    },
    // kubeadm fails on a folder that is not there.
    patches: kubeletPatch(reading, cluster) === undefined ? undefined : { directory: nodePaths.patches },
  };
}

function localEndpoint(reading: Reading): Members {
  return {
    localAPIEndpoint: { advertiseAddress: reading.key('kubeadm:node:address'), bindPort: apiServerPort },
  };
}

function joinFile(path: string, reading: Reading, cluster: Reading): Preview {
  return yamlFile(path, reading, {
    apiVersion: kubeadmApi,
    kind: 'JoinConfiguration',
    discovery: { file: { kubeConfigPath: nodePaths.discovery } },
    controlPlane: isControl(reading) ? localEndpoint(reading) : undefined,
    ...registration(reading, cluster),
  });
}

/** `cluster` reads what every node shares, before a role or a node has its say. */
export function renderKubeadmFiles(reading: Reading, cluster: Reading): Preview[] {
  if (!startsCluster(reading)) return [joinFile(nodePaths.kubeadm, reading, cluster)];
  const init = {
    apiVersion: kubeadmApi,
    kind: 'InitConfiguration',
    // Nothing joins with the first token, which would otherwise last a day.
    bootstrapTokens: [{ ttl: '10m' }],
    ...localEndpoint(reading),
    ...registration(reading, cluster),
  };
  const proxy = withGiven(
    { apiVersion: 'kubeproxy.config.k8s.io/v1alpha1', kind: 'KubeProxyConfiguration' },
    reading.key('kubeadm:proxy'),
  );
  return [
    yamlFile(nodePaths.kubeadm, reading, init, clusterConfiguration(reading), clusterKubelet(cluster), proxy),
    joinFile(nodePaths.rejoin, new Reading(reading.pillar), cluster),
  ];
}
