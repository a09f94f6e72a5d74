/** How a flag's text is read. `pairs` are `a=b,c=d`, and `thresholds` are `a<b,c<d`. */
export type ValueKind =
  | 'text'
  | 'boolean'
  | 'integer'
  | 'duration'
  | 'address'
  | 'list'
  | 'pairs'
  | 'thresholds'
  | 'gates'
  | 'taints';

export interface ConfigField {
  readonly kind: ValueKind;
  readonly path: readonly string[];
  /** The first minor version whose configuration file has the field. */
  readonly since: number;
}

/** `flag` where the field is its name in camel case, else `flag=field`; `@N` adds `since`. */
const fields: Record<ValueKind, string> = {
  address: 'address healthz-bind-address',
  boolean: `anonymous-auth=authentication.anonymous.enabled cgroups-per-qos=cgroupsPerQOS
    authentication-token-webhook=authentication.webhook.enabled contention-profiling=enableContentionProfiling
    cpu-cfs-quota=cpuCFSQuota enable-controller-attach-detach enable-debugging-handlers enable-server@20
    fail-cgroupv1=failCgroupV1@31 fail-swap-on kernel-memcg-notification@20 local-storage-capacity-isolation@25
    make-iptables-util-chains=makeIPTablesUtilChains protect-kernel-defaults register-node@23
    rotate-certificates@11 rotate-server-certificates=serverTLSBootstrap@11 seccomp-default@22
    serialize-image-pulls`,
  duration: `authentication-token-webhook-cache-ttl=authentication.webhook.cacheTTL
    authorization-webhook-cache-authorized-ttl=authorization.webhook.cacheAuthorizedTTL
    authorization-webhook-cache-unauthorized-ttl=authorization.webhook.cacheUnauthorizedTTL
    cpu-cfs-quota-period=cpuCFSQuotaPeriod@12 cpu-manager-reconcile-period eviction-pressure-transition-period
    file-check-frequency http-check-frequency minimum-image-ttl-duration=imageMinimumGCAge
    node-status-update-frequency runtime-request-timeout streaming-connection-idle-timeout sync-frequency
    volume-stats-agg-period`,
  integer: `container-log-max-files event-burst event-qps=eventRecordQPS eviction-max-pod-grace-period healthz-port
    image-gc-high-threshold=imageGCHighThresholdPercent image-gc-low-threshold=imageGCLowThresholdPercent
    kube-api-burst=kubeAPIBurst kube-api-qps=kubeAPIQPS max-open-files max-pods node-status-max-images@20
    oom-score-adj pod-max-pids=podPidsLimit pods-per-core port read-only-port registry-burst
    registry-qps=registryPullQPS`,
  text: `authorization-mode=authorization.mode cgroup-driver cgroup-root cluster-domain container-log-max-size
    client-ca-file=authentication.x509.clientCAFile container-runtime-endpoint@27 cpu-manager-policy hairpin-mode
    image-service-endpoint@27 kube-api-content-type=contentType kube-reserved-cgroup kubelet-cgroups
    manifest-url=staticPodURL memory-manager-policy@21 pod-cidr=podCIDR pod-manifest-path=staticPodPath
    provider-id=providerID@20 reserved-cpus=reservedSystemCPUs@18 resolv-conf system-cgroups system-reserved-cgroup
    tls-cert-file tls-min-version tls-private-key-file topology-manager-policy@17 topology-manager-scope@20
    volume-plugin-dir@20`,
  list: 'allowed-unsafe-sysctls@17 cluster-dns=clusterDNS enforce-node-allocatable tls-cipher-suites',
  pairs: `cpu-manager-policy-options@22 eviction-minimum-reclaim eviction-soft-grace-period kube-reserved
    qos-reserved@11 system-reserved topology-manager-policy-options@27`,
  thresholds: 'eviction-hard eviction-soft',
  gates: 'feature-gates',
  taints: 'register-with-taints@23',
};

/** The field of KubeletConfiguration that replaces each flag, by the flag's name. */
export const configFields: ReadonlyMap<string, ConfigField> = new Map(
  Object.entries(fields).flatMap(([kind, entries]) =>
    entries.split(/\s+/).map((entry): [string, ConfigField] => {
      const [names = '', since = '10'] = entry.split('@');
      const [flag = '', field = flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())] =
        names.split('=');
      return [flag, { kind: kind as ValueKind, path: field.split('.'), since: Number(since) }];
    }),
  ),
);
