import { absolutePath, grammarOf } from '../../../grammar/grammar';
import { certificateName, endpoint, rangePerFamily, subdomain, url } from '../../../grammar/hosts';
import { imageRepository } from '../../../grammar/images';
import type { Configuration, Facts, FactTable } from '../../programs/schema';
import { typeFacts } from '../../programs/shared-facts';

function component(field: string, name: string, flags: Facts['flags']): FactTable {
  return {
    [field]: { help: `Settings of ${name}.` },
    [`${field}.extraArgs`]: { help: `Flags of ${name}, by name without the dashes.`, flags },
    [`${field}.extraEnvs`]: { help: `Environment variables of ${name}.` },
  };
}

export const clusterFacts: Configuration = {
  table: 'clusterFields',
  reader: 'kubeadm',
  facts: {
    ...typeFacts('kubeadm.k8s.io/v1beta4', 'ClusterConfiguration'),
    ...component('apiServer', 'the API server', 'kube-apiserver'),
    ...component('controllerManager', 'the controller manager', 'kube-controller-manager'),
    ...component('scheduler', 'the scheduler', 'kube-scheduler'),
    ...component('etcd.local', 'etcd', 'etcd'),
    kubernetesVersion: {
      help: 'The version of Kubernetes, with all three numbers.',
      grammar: grammarOf(/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/, 'a version with three numbers, such as v1.37.4'),
    },
    clusterName: { help: 'The cluster’s name in kubeconfig files.', default: 'kubernetes' },
    controlPlaneEndpoint: { help: 'Where every node reaches the API servers.', grammar: endpoint },
    'apiServer.certSANs': { help: 'Further names and addresses in the API server’s certificate.' },
    // kubeadm puts these in lower case itself, but not etcd's.
    'apiServer.certSANs.*': {
      grammar: { ...certificateName, fits: (text) => certificateName.fits(text.toLowerCase()) },
    },
    'networking.podSubnet': {
      help: 'The range that pods take their addresses from.',
      grammar: rangePerFamily,
    },
    'networking.serviceSubnet': {
      help: 'The range that services take their addresses from.',
      default: '10.96.0.0/12',
      grammar: rangePerFamily,
    },
    'networking.dnsDomain': { help: 'The domain of services.', default: 'cluster.local', grammar: subdomain },
    imageRepository: {
      help: 'Where the control plane’s images come from.',
      default: 'registry.k8s.io',
      grammar: imageRepository,
    },
    certificatesDir: {
      help: 'The folder of the certificates.',
      default: '/etc/kubernetes/pki',
      grammar: absolutePath,
    },
    encryptionAlgorithm: { help: 'The kind of key in each certificate.', default: 'RSA-2048' },
    certificateValidityPeriod: { help: 'How long a certificate lasts.', default: '8760h' },
    caCertificateValidityPeriod: { help: 'How long a CA lasts.', default: '87600h' },
    featureGates: {
      help: 'kubeadm’s own features. Those of a component are among its flags.',
      gates: 'kubeadmGates',
    },
    'dns.disabled': { help: 'Leaves out CoreDNS.', default: false },
    'dns.imageRepository': { grammar: imageRepository },
    'proxy.disabled': { help: 'Leaves out kube-proxy.', default: false },
    'etcd.local.dataDir': {
      help: 'The folder of etcd’s data.',
      default: '/var/lib/etcd',
      grammar: absolutePath,
    },
    'etcd.local.imageRepository': { grammar: imageRepository },
    'etcd.local.serverCertSANs.*': { grammar: certificateName },
    'etcd.local.peerCertSANs.*': { grammar: certificateName },
    'etcd.external': { help: 'An etcd that runs elsewhere.' },
    'etcd.external.endpoints.*': { grammar: url },
    'etcd.external.httpEndpoints.*': { grammar: url },
    'etcd.external.caFile': { grammar: absolutePath },
    'etcd.external.certFile': { grammar: absolutePath },
    'etcd.external.keyFile': { grammar: absolutePath },
  },
};
