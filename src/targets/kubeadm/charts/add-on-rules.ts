import { placeIn, sourceOf } from '../../../edit/sources';
import { soundKubelets } from '../../../findings/checked-node';
import type { TopicRule } from '../../../findings/target';
import { keyName, listed } from '../../../findings/wording';
import { entryPaths, itemPaths } from '../../../spec/sourced';
import { textsOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig, isMapping } from '../../../yaml/value';
import { kubeadmExample } from '../example';
import { Reading, requireName } from '../render/reading';
import { approver } from './bundled-add-ons';
import { chartPath, isInstalled, manifestPath, signedKubeletsPath } from './chart-entries';
import { firstNode } from './cluster-nodes';
import { addOnSecrets, lackingFields, secretRule } from './object-faults';
import { readReleases } from './releases';

const badRelease: TopicRule = {
  id: 'bad-release',
  topic: 'kubernetes',
  severity: 'error',
  explanation:
    'A Helm release needs a repository, a chart, a namespace and an exact version. With a range or no version, each run could install another.',
  example: kubeadmExample('charts:', '  metrics-server:', '    version: 3.x'),
  isLastResort: true,

  *checkSettings({ pillar }) {
    const reading = new Reading(pillar);
    readReleases(reading);
    for (const { message, path } of reading.errors)
      yield { message, path, related: [path.slice(0, 3)], isAboutKey: path.length === 3, cause: message };
  },
};

const badManifest: TopicRule = {
  id: 'bad-manifest',
  topic: 'kubernetes',
  severity: 'error',
  explanation:
    'A manifest is a list of objects, each with an apiVersion, a kind and a name. Its own name becomes a file’s.',
  example: kubeadmExample(
    'manifests:',
    '  teams:',
    '  - kind: Namespace',
    '    metadata:',
    '      name: blue',
  ),

  *checkSettings(node) {
    const reading = new Reading(node.pillar);
    for (const manifest of entryPaths(node.pillar, manifestPath())) {
      requireName(reading.key('kubeadm:manifests').at(...manifest.slice(-1)), 'release');
      for (const [index, path] of itemPaths(node.pillar, manifest).entries()) {
        const object = node.value(path);
        const lacking = isMapping(object) ? lackingFields(object) : [];
        if (lacking.length === 0) continue;
        const message = `Object ${index + 1} of ${keyName(manifest)} has no ${listed(lacking, 'or')}, so kubectl refuses it.`;
        yield { message, path };
      }
    }
    for (const { message, path } of reading.errors) yield { message, path, isAboutKey: true };
  },
};

const secretInAddOn: TopicRule = {
  id: secretRule,
  topic: 'security',
  severity: 'error',
  explanation:
    'A kubeadm model and its download hold no secret. This finds a Secret’s data, a private key, a password in a URL, and a value whose name ends in password, token or the like.',
  example: kubeadmExample('charts:', '  metrics-server:', '    values:', '      adminPassword: opensesame'),

  checkSettings: ({ pillar }) => addOnSecrets(pillar),
};

const kubeletCertificates: TopicRule = {
  id: 'kubelet-certificates',
  topic: 'security',
  severity: 'warning',
  explanation:
    'metrics-server can verify a kubelet only with serverTLSBootstrap. A kubelet with that setting serves no logs or metrics until its request for a certificate is approved.',
  example: kubeadmExample('kubelet:', '  serverTLSBootstrap: false'),

  *checkCluster(cluster) {
    const first = firstNode(cluster);
    if (!first) return;
    const flags = textsOf(first.value(chartPath('metrics-server', 'values', 'args')));
    const verifies = isInstalled(first.pillar, 'metrics-server') && !flags.includes('--kubelet-insecure-tls');
    for (const node of soundKubelets(cluster.samples)) {
      const { nodes } = node.kind;
      const asks = node.isOn(signedKubeletsPath);
      if (asks && !isInstalled(first.pillar, approver)) {
        const message = `Kubelets ask for certificates, but ${approver} is off, so kubectl logs fails until you approve each request.`;
        yield { message, path: signedKubeletsPath, nodes };
      } else if (!asks && verifies) {
        const message = `metrics-server cannot verify a kubelet that signs its own certificate, so it gets no figures. Turn on serverTLSBootstrap and ${approver}.`;
        yield { message, path: signedKubeletsPath, related: [chartPath('metrics-server')], nodes };
      }
    }
  },
};

const addOnOfSomeNodes: TopicRule = {
  id: 'add-on-of-some-nodes',
  topic: 'kubernetes',
  severity: 'warning',
  explanation:
    'Charts and manifests belong to the whole cluster, and are read from the first control node. What only other nodes say of them is not deployed.',
  example: `# in kubernetes/compute.yml\n${kubeadmExample('charts:', '  metallb:', '    enabled: true')}`,

  *checkCluster(cluster) {
    const first = firstNode(cluster);
    if (!first) return;
    for (const node of cluster.samples.filter(({ isSound }) => isSound)) {
      for (const path of [chartPath(), manifestPath()].flatMap((each) => entryPaths(node.pillar, each))) {
        if (sameValue(node.value(path), first.value(path))) continue;
        const file = node.resolved.mergeOrder.findLast(
          (each) =>
            !first.resolved.mergeOrder.includes(each) &&
            dig(sourceOf(cluster.project, each).parameters, ...path) !== undefined,
        );
        if (file === undefined) continue;
        yield {
          message: `${keyName(path)} is set where ${first.hostname} does not see it, so this is not deployed. Set it for the whole cluster.`,
          place: placeIn(cluster.project, file, ['parameters', ...path]),
          nodes: node.kind.nodes,
        };
      }
    }
  },
};

export const addOnRules: readonly TopicRule[] = [
  badRelease,
  badManifest,
  secretInAddOn,
  kubeletCertificates,
  addOnOfSomeNodes,
];
