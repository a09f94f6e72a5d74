import { hostAndPort } from '../../../net/address';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { adminHost, endpointHost } from './endpoint';
import { yamlFile } from './node-file';
import { nodePaths } from './paths';
import { proxyVariables } from './proxy';
import { asText, entriesIn, isGiven, itemsIn, type Reading } from './reading';
import { isIssuerProxied, issuerOf } from './sign-in';
import { listItemsOf, type Members, membersOf, overlay, type Tree, unlessEmpty, withGiven } from './tree';

export const kubeadmApi = 'kubeadm.k8s.io/v1beta4';

/** Flags as kubeadm lists them: ours, and the user's over them. A list repeats its flag. */
export function argumentList(ours: Members, given: PillarKey): Tree[] | undefined {
  const theirs = entriesIn(given).map(([name, key]): [string, Tree] => [
    name,
    listItemsOf(key) ? itemsIn(key).map(flagValue) : flagValue(key),
  ]);
  return unlessEmpty(
    (membersOf({ ...ours, ...Object.fromEntries(theirs) }) ?? []).flatMap(([name, value]) =>
      (listItemsOf(value) ?? [value]).map((each) => ({ name, value: each })),
    ),
  );
}

function flagValue(key: PillarKey): PillarKey {
  return typeof key.value === 'boolean' ? key.withValue(String(key.value)) : asText(key);
}

const apiServerFlags = {
  'admission-control-config-file': nodePaths.admission,
  'audit-log-maxage': '30',
  'audit-log-maxbackup': '10',
  'audit-log-maxsize': '100',
  'audit-log-path': `${nodePaths.auditFolder}/audit.log`,
  'audit-policy-file': nodePaths.auditPolicy,
  'encryption-provider-config': nodePaths.encryption,
  profiling: 'false',
};

function volume(name: string, path: string, readOnly: boolean): Tree {
  return { name, hostPath: path, mountPath: path, readOnly, pathType: 'DirectoryOrCreate' };
}

export function clusterConfiguration(reading: Reading): Tree {
  const at = (name: string): PillarKey => reading.key(`kubeadm:cluster:${name}`);
  const address = endpointHost(reading);
  const admins = adminHost(reading);
  const given = withGiven(
    {
      apiVersion: kubeadmApi,
      kind: 'ClusterConfiguration',
      controlPlaneEndpoint: address.withValue(
        hostAndPort(address.text(), reading.key('kubeadm:endpoint:port').text()),
      ),
    },
    reading.key('kubeadm:cluster'),
  );
  const version = asText(at('kubernetesVersion'));
  const etcdFlags = argumentList({}, at('etcd:local:extraArgs'));
  const signIn = { 'authentication-config': issuerOf(reading)?.withValue(nodePaths.authentication) };
  const proxy = isIssuerProxied(reading)
    ? proxyVariables(reading).map(([name, value]) => ({ name, value }))
    : [];
  return overlay(given, {
    kubernetesVersion: version.withValue(version.text().replace(/^v?/, 'v')),
    apiServer: {
      certSANs: admins && [admins, ...itemsIn(at('apiServer:certSANs'))],
      extraArgs: argumentList({ ...apiServerFlags, ...signIn }, at('apiServer:extraArgs')),
      extraEnvs: unlessEmpty([...proxy, ...itemsIn(at('apiServer:extraEnvs'))]),
      extraVolumes: [
        volume('apiserver-settings', nodePaths.apiServerFolder, true),
        volume('audit-log', nodePaths.auditFolder, false),
        ...itemsIn(at('apiServer:extraVolumes')),
      ],
    },
    controllerManager: { extraArgs: argumentList({ profiling: 'false' }, at('controllerManager:extraArgs')) },
    scheduler: { extraArgs: argumentList({ profiling: 'false' }, at('scheduler:extraArgs')) },
    etcd: isGiven(at('etcd:local:extraArgs')) ? { local: { extraArgs: etcdFlags ?? [] } } : undefined,
  });
}

/** Bodies are never logged, since those of Secrets and tokens would be a leak. */
const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', nonResourceURLs: ['/healthz*', '/livez*', '/readyz*', '/version'] },
    { level: 'None', resources: [{ group: 'coordination.k8s.io', resources: ['leases'] }] },
    { level: 'Metadata', resources: [{ group: '', resources: ['secrets'] }] },
    {
      level: 'None',
      userGroups: ['system:nodes', 'system:serviceaccounts:kube-system'],
      verbs: ['get', 'list', 'watch'],
    },
    { level: 'Metadata' },
  ],
};

export function renderAuditPolicy(reading: Reading): Preview {
  return yamlFile(nodePaths.auditPolicy, reading, withGiven(auditPolicy, reading.key('kubeadm:audit')));
}

export function renderAdmission(reading: Reading): Preview {
  const level = reading.key('kubeadm:podSecurity:enforce');
  const exempt = itemsIn(reading.key('kubeadm:podSecurity:exemptNamespaces')).map(asText);
  const configuration = {
    apiVersion: 'pod-security.admission.config.k8s.io/v1',
    kind: 'PodSecurityConfiguration',
    defaults: { enforce: level, warn: level },
    // The API server refuses a namespace that is listed twice.
    exemptions: {
      namespaces: [
        ...new Map<string, Tree>([
          ['kube-system', 'kube-system'],
          ...exempt.map((key) => [key.text(), key] as const),
        ]).values(),
      ],
    },
  };
  return yamlFile(nodePaths.admission, reading, {
    apiVersion: 'apiserver.config.k8s.io/v1',
    kind: 'AdmissionConfiguration',
    plugins: [{ name: 'PodSecurity', configuration }],
  });
}
