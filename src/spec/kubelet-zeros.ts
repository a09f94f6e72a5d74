/**
 * The fields of a KubeletConfiguration in which zero stands for the default, each with that default.
 * As a flag, zero means zero. From SetDefaults_KubeletConfiguration.
 */
export const kubeletZeros: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'authentication.webhook.cacheTTL': '2m',
    'authorization.webhook.cacheAuthorizedTTL': '5m',
    'authorization.webhook.cacheUnauthorizedTTL': '30s',
    cpuManagerReconcilePeriod: '10s',
    eventBurst: '100',
    evictionPressureTransitionPeriod: '5m',
    fileCheckFrequency: '20s',
    httpCheckFrequency: '20s',
    imageMinimumGCAge: '2m',
    kubeAPIBurst: '100',
    maxOpenFiles: '1000000',
    maxPods: '110',
    nodeLeaseDurationSeconds: '40',
    nodeStatusReportFrequency: '5m',
    nodeStatusUpdateFrequency: '10s',
    registryBurst: '10',
    runtimeRequestTimeout: '2m',
    streamingConnectionIdleTimeout: '4h',
    syncFrequency: '1m',
    volumeStatsAggPeriod: '1m',
  }),
);

/** Zero as a number or as a duration, such as `0s` or `0h0m`. */
export function isZero(text: string | undefined): boolean {
  return /^[-+]?0[0.nuµmsh]*$/.test(text ?? '');
}
