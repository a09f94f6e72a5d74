import { itemsOf, parseBoolean, parseInteger, splitPair } from '../../grammar/flag-values';
import { splitTaint } from '../../grammar/labels';
import { isList, isMapping, type Value } from '../../yaml/value';
import { rowsAt } from './tables';

interface FlagField {
  /** The field of KubeletConfiguration, with dots between its steps. */
  readonly field: string;
  /** The first minor version that has the field, where that is later than the file itself. */
  readonly since?: number;
}

/** The kubelet's flags that stand for a field. */
// prettier-ignore
export const flagFields: ReadonlyMap<string, FlagField> = new Map(Object.entries<FlagField>({
  address: { field: 'address' },
  'allowed-unsafe-sysctls': { field: 'allowedUnsafeSysctls', since: 17 },
  'anonymous-auth': { field: 'authentication.anonymous.enabled' },
  'authentication-token-webhook': { field: 'authentication.webhook.enabled' },
  'authentication-token-webhook-cache-ttl': { field: 'authentication.webhook.cacheTTL' },
  'authorization-mode': { field: 'authorization.mode' },
  'authorization-webhook-cache-authorized-ttl': { field: 'authorization.webhook.cacheAuthorizedTTL' },
  'authorization-webhook-cache-unauthorized-ttl': { field: 'authorization.webhook.cacheUnauthorizedTTL' },
  'cgroup-driver': { field: 'cgroupDriver' },
  'cgroup-root': { field: 'cgroupRoot' },
  'cgroups-per-qos': { field: 'cgroupsPerQOS' },
  'client-ca-file': { field: 'authentication.x509.clientCAFile' },
  'cluster-dns': { field: 'clusterDNS' },
  'cluster-domain': { field: 'clusterDomain' },
  'container-log-max-files': { field: 'containerLogMaxFiles' },
  'container-log-max-size': { field: 'containerLogMaxSize' },
  'container-runtime-endpoint': { field: 'containerRuntimeEndpoint', since: 27 },
  'contention-profiling': { field: 'enableContentionProfiling' },
  'cpu-cfs-quota': { field: 'cpuCFSQuota' },
  'cpu-cfs-quota-period': { field: 'cpuCFSQuotaPeriod', since: 12 },
  'cpu-manager-policy': { field: 'cpuManagerPolicy' },
  'cpu-manager-policy-options': { field: 'cpuManagerPolicyOptions', since: 22 },
  'cpu-manager-reconcile-period': { field: 'cpuManagerReconcilePeriod' },
  'enable-controller-attach-detach': { field: 'enableControllerAttachDetach' },
  'enable-debugging-handlers': { field: 'enableDebuggingHandlers' },
  'enable-server': { field: 'enableServer', since: 20 },
  'enforce-node-allocatable': { field: 'enforceNodeAllocatable' },
  'event-burst': { field: 'eventBurst' },
  'event-qps': { field: 'eventRecordQPS' },
  'eviction-hard': { field: 'evictionHard' },
  'eviction-max-pod-grace-period': { field: 'evictionMaxPodGracePeriod' },
  'eviction-minimum-reclaim': { field: 'evictionMinimumReclaim' },
  'eviction-pressure-transition-period': { field: 'evictionPressureTransitionPeriod' },
  'eviction-soft': { field: 'evictionSoft' },
  'eviction-soft-grace-period': { field: 'evictionSoftGracePeriod' },
  'fail-cgroupv1': { field: 'failCgroupV1', since: 31 },
  'fail-swap-on': { field: 'failSwapOn' },
  'feature-gates': { field: 'featureGates' },
  'file-check-frequency': { field: 'fileCheckFrequency' },
  'hairpin-mode': { field: 'hairpinMode' },
  'healthz-bind-address': { field: 'healthzBindAddress' },
  'healthz-port': { field: 'healthzPort' },
  'http-check-frequency': { field: 'httpCheckFrequency' },
  'image-gc-high-threshold': { field: 'imageGCHighThresholdPercent' },
  'image-gc-low-threshold': { field: 'imageGCLowThresholdPercent' },
  'image-service-endpoint': { field: 'imageServiceEndpoint', since: 27 },
  'kernel-memcg-notification': { field: 'kernelMemcgNotification', since: 20 },
  'kube-api-burst': { field: 'kubeAPIBurst' },
  'kube-api-content-type': { field: 'contentType' },
  'kube-api-qps': { field: 'kubeAPIQPS' },
  'kube-reserved': { field: 'kubeReserved' },
  'kube-reserved-cgroup': { field: 'kubeReservedCgroup' },
  'kubelet-cgroups': { field: 'kubeletCgroups' },
  'local-storage-capacity-isolation': { field: 'localStorageCapacityIsolation', since: 25 },
  'make-iptables-util-chains': { field: 'makeIPTablesUtilChains' },
  'manifest-url': { field: 'staticPodURL' },
  'max-open-files': { field: 'maxOpenFiles' },
  'max-pods': { field: 'maxPods' },
  'memory-manager-policy': { field: 'memoryManagerPolicy', since: 21 },
  'minimum-image-ttl-duration': { field: 'imageMinimumGCAge' },
  'node-status-max-images': { field: 'nodeStatusMaxImages', since: 20 },
  'node-status-update-frequency': { field: 'nodeStatusUpdateFrequency' },
  'oom-score-adj': { field: 'oomScoreAdj' },
  'pod-cidr': { field: 'podCIDR' },
  'pod-manifest-path': { field: 'staticPodPath' },
  'pod-max-pids': { field: 'podPidsLimit' },
  'pods-per-core': { field: 'podsPerCore' },
  port: { field: 'port' },
  'protect-kernel-defaults': { field: 'protectKernelDefaults' },
  'provider-id': { field: 'providerID', since: 20 },
  'qos-reserved': { field: 'qosReserved', since: 11 },
  'read-only-port': { field: 'readOnlyPort' },
  'register-node': { field: 'registerNode', since: 23 },
  'register-with-taints': { field: 'registerWithTaints', since: 23 },
  'registry-burst': { field: 'registryBurst' },
  'registry-qps': { field: 'registryPullQPS' },
  'reserved-cpus': { field: 'reservedSystemCPUs', since: 18 },
  'resolv-conf': { field: 'resolvConf' },
  'rotate-certificates': { field: 'rotateCertificates', since: 11 },
  'rotate-server-certificates': { field: 'serverTLSBootstrap', since: 11 },
  'runtime-request-timeout': { field: 'runtimeRequestTimeout' },
  'seccomp-default': { field: 'seccompDefault', since: 22 },
  'serialize-image-pulls': { field: 'serializeImagePulls' },
  'streaming-connection-idle-timeout': { field: 'streamingConnectionIdleTimeout' },
  'sync-frequency': { field: 'syncFrequency' },
  'system-cgroups': { field: 'systemCgroups' },
  'system-reserved': { field: 'systemReserved' },
  'system-reserved-cgroup': { field: 'systemReservedCgroup' },
  'tls-cert-file': { field: 'tlsCertFile' },
  'tls-cipher-suites': { field: 'tlsCipherSuites' },
  'tls-min-version': { field: 'tlsMinVersion' },
  'tls-private-key-file': { field: 'tlsPrivateKeyFile' },
  'topology-manager-policy': { field: 'topologyManagerPolicy', since: 17 },
  'topology-manager-policy-options': { field: 'topologyManagerPolicyOptions', since: 27 },
  'topology-manager-scope': { field: 'topologyManagerScope', since: 20 },
  'volume-plugin-dir': { field: 'volumePluginDir', since: 20 },
  'volume-stats-agg-period': { field: 'volumeStatsAggPeriod' },
}));

function typeOf(name: string): string | undefined {
  return rowsAt('kubeletFields')
    .get(flagFields.get(name)?.field ?? '')
    ?.replace(/^[*!]/, '');
}

/** What stands between the names and the values of a flag that takes pairs. */
export function separatorOf(name: string): string | undefined {
  if (typeOf(name) !== 'map') return undefined;
  return /^eviction-(hard|soft)$/.test(name) ? '<' : '=';
}

function taintValue(text: string): Value {
  const parts = Object.entries(splitTaint(text) ?? {}) as [string, string | undefined][];
  return new Map(parts.flatMap(([part, value]) => (value ? [[part, value]] : [])));
}

/** A flag's text in the type of its field. What that type cannot hold stays a text. */
export function fieldValue(name: string, text: string): Value {
  const type = typeOf(name);
  if (type === 'bool') return parseBoolean(text) ?? text;
  if (type === 'int32' || type === 'int64') return parseInteger(text) ?? text;
  if (type === 'list') return itemsOf(text).map(name === 'register-with-taints' ? taintValue : String);
  if (type !== 'map') return text;
  return new Map(
    itemsOf(text).flatMap((item): [string, Value][] => {
      const [key, value] = splitPair(item, separatorOf(name));
      if (value === undefined) return [];
      return [[key, name === 'feature-gates' ? (parseBoolean(value) ?? value) : value]];
    }),
  );
}

/** A repeated flag adds to a list or a mapping, and replaces anything else. */
export function repeated(earlier: Value | undefined, later: Value): Value {
  if (isList(earlier) && isList(later)) return [...earlier, ...later];
  return isMapping(earlier) && isMapping(later) ? new Map([...earlier, ...later]) : later;
}
