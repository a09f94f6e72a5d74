import { canonicalName, type KubeletFlag } from './flag';
import { virtletLabel } from './kubelet-flags';

const help = new Map(
  Object.entries({
    address: 'The address on which the kubelet serves its API.',
    'allow-privileged': 'Whether pods may ask for privileged containers.',
    'anonymous-auth': 'Whether the kubelet answers requests that carry no credentials.',
    'authentication-token-webhook': 'Whether callers may show a token, which the API server then checks.',
    'authorization-mode': 'How the kubelet decides who may use its API.',
    'cgroup-driver': 'How the kubelet manages cgroups. It must match the container runtime.',
    'client-ca-file': 'The CA whose client certificates the kubelet accepts.',
    'cloud-config': 'The file with the cloud provider’s address and credentials.',
    'cloud-provider': 'The cloud that supplies this node’s addresses, volumes and load balancers.',
    'cluster-dns': 'The nameserver that pods are given: the service address of the cluster DNS.',
    'cluster-domain': 'The DNS domain of services. The formula turns each _ into -.',
    'cni-bin-dir': 'The folder that holds the CNI plugins.',
    'cni-conf-dir': 'The folder that holds the CNI configuration.',
    config: 'The KubeletConfiguration file. Flags beat what it says.',
    'container-runtime': 'Whether the kubelet talks to Docker itself, or to a remote CRI runtime.',
    'container-runtime-endpoint': 'The socket of the CRI runtime.',
    'cpu-manager-policy': 'Whether guaranteed pods get CPUs of their own.',
    'enable-controller-attach-detach': 'Whether the controller manager attaches volumes, or the kubelet.',
    'eviction-hard': 'The shortage of memory or disk at which pods are evicted at once.',
    'eviction-soft': 'The shortage of memory or disk at which pods are evicted after a grace period.',
    'fail-swap-on': 'Whether the kubelet refuses to start on a node that has swap.',
    'feature-gates': 'Alpha and beta features to turn on or off.',
    'file-check-frequency': 'How often the kubelet looks for changed static pods. It needs a unit, as in 5s.',
    'hostname-override': 'The name under which the node registers.',
    'image-gc-high-threshold': 'The disk use, in percent, at which unused images are deleted.',
    'image-gc-low-threshold': 'The disk use, in percent, down to which unused images are deleted.',
    'image-service-endpoint': 'The socket of the CRI service that pulls images.',
    'kube-reserved': 'The CPU and memory kept back from pods for Kubernetes’ own daemons.',
    kubeconfig: 'The file with the API server’s address and this node’s credentials.',
    'max-pods': 'The most pods that this node runs.',
    'network-plugin': 'Hands the networking of pods to CNI plugins.',
    'network-plugin-dir': 'The folder in which early kubelets look for network plugins.',
    'node-ip': 'The address that the node reports as its own.',
    'node-labels': 'Labels that the node gets when it first registers.',
    'pod-infra-container-image': 'The pause image, which holds each pod’s namespaces.',
    'pod-manifest-path': 'The folder of static pods, which run without the API server.',
    'read-only-port': 'The port of the unauthenticated read-only API, or 0 for none.',
    'register-with-taints': 'Keeps pods off the node unless they tolerate this taint.',
    'require-kubeconfig': 'Makes early kubelets take the API server from the kubeconfig file.',
    'resolv-conf': 'The resolver file on which the DNS settings of pods are based.',
    'root-dir': 'The folder for the kubelet’s state and the volumes of pods.',
    'serialize-image-pulls': 'Whether images are pulled one at a time.',
    'system-reserved': 'The CPU and memory kept back from pods for the operating system.',
    v: 'How much the kubelet logs: 2 is usual, and 4 is for debugging.',
  }),
);

export function flagHelp(flag: KubeletFlag): string {
  if (flag.value === virtletLabel && !flag.path)
    return 'The formula gives every compute node this label. It draws pods only while Virtlet is on.';
  return help.get(canonicalName(flag)) ?? 'An extra flag, passed to the kubelet as it is written.';
}
