import { configFields } from './config-fields';

function byVersion(lists: Record<number, string>): ReadonlyMap<string, number> {
  return new Map(
    Object.entries(lists).flatMap(([minor, names]) =>
      names.split(/\s+/).map((name) => [name, Number(minor)]),
    ),
  );
}

/** The first minor version that no longer knows each flag. */
export const removedIn = byVersion({
  8: 'api-servers',
  9: 'network-plugin-dir',
  10: 'require-kubeconfig',
  12: 'cadvisor-port',
  15: 'allow-privileged host-ipc-sources host-network-sources host-pid-sources',
  19: 'bootstrap-checkpoint-path experimental-dockershim',
  21: 'enable-cadvisor-json-endpoints',
  22: 'chaos-chance redirect-container-streaming',
  23: 'experimental-bootstrap-kubeconfig seccomp-profile-root',
  24: `cni-bin-dir cni-cache-dir cni-conf-dir docker docker-endpoint docker-env-metadata-whitelist docker-only
    docker-root docker-tls docker-tls-ca docker-tls-cert docker-tls-key dynamic-config-dir
    experimental-check-node-capabilities-before-mount experimental-dockershim-root-directory
    experimental-logging-sanitization image-pull-progress-deadline network-plugin network-plugin-mtu
    non-masquerade-cidr really-crash-for-testing`,
  25: 'experimental-kernel-memcg-notification',
  26: `add-dir-header alsologtostderr log-backtrace-at log-dir log-file log-file-max-size logtostderr one-output
    skip-headers skip-log-headers stderrthreshold`,
  27: 'container-runtime master-service-namespace',
  30: 'azure-container-registry-config',
  31: 'iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes',
  34: 'cloud-config register-schedulable',
});

/** The first minor version that knows each of the newer flags. */
export const addedIn = byVersion({
  8: 'fail-swap-on',
  19: `containerd-namespace experimental-logging-sanitization kernel-memcg-notification logging-format`,
  20: 'image-credential-provider-bin-dir image-credential-provider-config one-output topology-manager-scope',
  21: 'memory-manager-policy reserved-memory',
  22: 'cpu-manager-policy-options seccomp-default',
  23: 'log-json-info-buffer-size log-json-split-stream',
  25: 'local-storage-capacity-isolation',
  26: 'topology-manager-policy-options',
  28: 'config-dir',
  30: 'log-text-info-buffer-size log-text-split-stream',
  31: 'fail-cgroupv1',
});

/** Flags of every kubelet from 1.17 on that stay on the command line. */
const lasting =
  `application-metrics-count-limit boot-id-file bootstrap-kubeconfig cert-dir cloud-provider config
  container-hints containerd enable-load-reader event-storage-age-limit event-storage-event-limit
  exit-on-lock-contention experimental-allocatable-ignore-eviction experimental-mounter-path
  global-housekeeping-interval hostname-override housekeeping-interval kubeconfig lock-file log-cadvisor-usage
  log-flush-frequency machine-id-file manifest-url-header maximum-dead-containers
  maximum-dead-containers-per-container minimum-container-ttl-duration node-ip node-labels
  pod-infra-container-image root-dir runonce runtime-cgroups storage-driver-buffer-duration storage-driver-db
  storage-driver-host storage-driver-password storage-driver-secure storage-driver-table storage-driver-user v
  vmodule`.split(/\s+/);

/** Complete for kubelets from 1.17 on; older ones had further flags. */
export const knownFlags: ReadonlySet<string> = new Set([
  ...lasting,
  ...configFields.keys(),
  ...removedIn.keys(),
  ...addedIn.keys(),
]);
