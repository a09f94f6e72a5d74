import { isIp, isPort, isSubdomain, schemeOf, splitHostPort } from './go-text';
import type { Configuration, Facts, FactTable } from './schema';
import { absolutePath, imageRepository, shapeOf, rangePerFamily, subdomain, type TextShape } from './shapes';
import { typeFacts } from './shared-facts';

const certificateName: TextShape = {
  wanted: 'an IP address or a lower-case name with no port, such as api.example.org or *.example.org',
  fits: (text) => isIp(text) || (text.length <= 253 && isSubdomain(text.replace(/^\*\./, ''))),
};

const endpoint: TextShape = {
  wanted: 'an IP address or a lower-case name, with a port if need be',
  fits(text) {
    const { host, port } = splitHostPort(text);
    return (isIp(host) || isSubdomain(host)) && (!port || isPort(port));
  },
};

const url: TextShape = {
  wanted: 'a URL, such as https://10.20.0.5:2379',
  fits: (text) => Boolean(schemeOf(text)),
};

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
    ...component('etcd.local', 'etcd', 'unlisted'),
    kubernetesVersion: {
      help: 'The version of Kubernetes, with all three numbers.',
      shape: shapeOf(/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/, 'a version with three numbers, such as v1.37.4'),
    },
    clusterName: { help: 'The cluster’s name in kubeconfig files.', default: 'kubernetes' },
    controlPlaneEndpoint: { help: 'Where every node reaches the API servers.', shape: endpoint },
    'apiServer.certSANs': { help: 'Further names and addresses in the API server’s certificate.' },
    // kubeadm puts these in lower case itself, but not etcd's.
    'apiServer.certSANs.*': {
      shape: { ...certificateName, fits: (text) => certificateName.fits(text.toLowerCase()) },
    },
    'networking.podSubnet': { help: 'The range that pods take their addresses from.', shape: rangePerFamily },
    'networking.serviceSubnet': {
      help: 'The range that services take their addresses from.',
      default: '10.96.0.0/12',
      shape: rangePerFamily,
    },
    'networking.dnsDomain': { help: 'The domain of services.', default: 'cluster.local', shape: subdomain },
    imageRepository: {
      help: 'Where the control plane’s images come from.',
      default: 'registry.k8s.io',
      shape: imageRepository,
    },
    certificatesDir: {
      help: 'The folder of the certificates.',
      default: '/etc/kubernetes/pki',
      shape: absolutePath,
    },
    encryptionAlgorithm: { help: 'The kind of key in each certificate.', default: 'RSA-2048' },
    certificateValidityPeriod: { help: 'How long a certificate lasts.', default: '8760h' },
    caCertificateValidityPeriod: { help: 'How long a CA lasts.', default: '87600h' },
    featureGates: {
      help: 'kubeadm’s own features. Those of a component are among its flags.',
      gates: 'kubeadmGates',
    },
    'dns.disabled': { help: 'Leaves out CoreDNS.', default: false },
    'dns.imageRepository': { shape: imageRepository },
    'proxy.disabled': { help: 'Leaves out kube-proxy.', default: false },
    'etcd.local.dataDir': {
      help: 'The folder of etcd’s data.',
      default: '/var/lib/etcd',
      shape: absolutePath,
    },
    'etcd.local.imageRepository': { shape: imageRepository },
    'etcd.local.serverCertSANs.*': { shape: certificateName },
    'etcd.local.peerCertSANs.*': { shape: certificateName },
    'etcd.external': { help: 'An etcd that runs elsewhere.' },
    'etcd.external.endpoints.*': { shape: url },
    'etcd.external.httpEndpoints.*': { shape: url },
    'etcd.external.caFile': { shape: absolutePath },
    'etcd.external.certFile': { shape: absolutePath },
    'etcd.external.keyFile': { shape: absolutePath },
  },
};
