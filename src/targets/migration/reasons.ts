/** Why a key is not carried over, by the first pattern that matches its path, joined by colons. */
const reasons: readonly (readonly [RegExp, string])[] = [
  [
    /^(classes|applications)/,
    'A kubeadm model has no shared layers. Of what such a class brings, only the settings of networks, Docker and Kubernetes’ flags are carried over.',
  ],
  [/^reclass:|^salt:|salt_(master|minion|api)|^_param:reclass_/, 'A kubeadm cluster has no Salt master.'],
  [
    /(image|_repo|_version|_package|:pkgs|:hash)$|hyperkube|^linux:system:(repo|apt)/,
    'Programs and images follow from the version of Kubernetes and from the charts.',
  ],
  [
    /^linux:system:package/,
    'The machines get a newer system. Add the packages that they still need under Machines.',
  ],
  [
    /^(openssh|linux:system:(user|sudo))/,
    'The playbook makes no accounts. Add admins’ public keys under Machines.',
  ],
  [/^etcd:|:etcd:|etcd_|^_param:cluster_node\d/, 'kubeadm sets up etcd on the control nodes.'],
  [
    /^(keepalived|haproxy):|keepalived_|haproxy_/,
    'keepalived and HAProxy are set up from the endpoint, on the interface that holds each control node’s address.',
  ],
  [/opencontrail|contrail/, 'OpenContrail has no part in the new cluster. Calico takes its place.'],
  [
    /^kubernetes:\w+:network|calico|flannel/,
    'The network engine comes from its own chart. Only the pod range is carried over.',
  ],
  [
    /^kubernetes:common:addons|netchecker|virtlet|dashboard|helm|kubernetes_.*dns/,
    'kubeadm brings CoreDNS. Any other add-on is a Helm chart or a manifest under Add-ons.',
  ],
  [
    /^kubernetes:(master:namespace|control):/,
    'It is an object in the cluster. Add it as a manifest under Add-ons.',
  ],
  [/^docker:/, 'The nodes run containerd, which has no such setting.'],
  [/^linux:/, 'The playbook does not manage this part of a machine.'],
  [/^kubernetes:/, 'Nothing in the new model takes its place.'],
  [/^_param:/, 'No setting that is carried over uses it.'],
];

export function reasonFor(path: string, isSecret: boolean): string {
  if (isSecret) return 'A kubeadm model holds no secret: the cluster makes its own keys and tokens.';
  return (
    reasons.find(([pattern]) => pattern.test(path))?.[1] ??
    'It belongs to a formula that has no counterpart. Its program may have a Helm chart.'
  );
}
