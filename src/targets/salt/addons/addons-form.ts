import type { Form, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { tagVersion } from '../../../spec/image-tag';
import { type RoleKey, roleKey } from '../../../spec/setting';
import { dig, type Value } from '../../../yaml/value';
import { imageSetting, onAddon } from '../engine/engine-targets';
import { clusterSample } from '../engine/kubelet-samples';
import { addonSection } from './addon-section';
import { cloudProviderSection } from './cloud-provider';
import { externalDnsSection } from './external-dns';
import { createNamespace, forgetNamespace, namespaceSetting } from './namespaces';

const plainAddons = [
  {
    id: 'dashboard',
    title: 'Dashboard',
    help: 'The Kubernetes web interface.',
    enabled: onAddon('dashboard:enabled'),
    settings: [imageSetting('dashboard-image', 'Dashboard image', onAddon('dashboard:image'))],
  },
  {
    id: 'helm',
    title: 'Helm',
    help: 'Tiller, the server of Helm 2. It may change anything in the cluster.',
    enabled: onAddon('helm:enabled'),
    settings: [imageSetting('helm-image', 'Tiller image', onAddon('helm:tiller_image'))],
  },
];

function dnsSection(pillar: Value): Section {
  const version = tagVersion(dig(pillar, 'kubernetes', 'common', 'hyperkube', 'image'));
  const section = { id: 'dns', title: 'Cluster DNS' };
  const where = 'Its address and domain are under Cluster.';
  if (!version || version.minor >= 11) {
    return {
      ...section,
      description: `From Kubernetes 1.11 the formula always runs CoreDNS. ${where}`,
      settings: [imageSetting('coredns-image', 'CoreDNS image', onAddon('coredns:image'))],
    };
  }
  return {
    ...section,
    description: `Below Kubernetes 1.11 the formula runs kube-dns. ${where}`,
    settings: [
      {
        id: 'kubedns-replicas',
        label: 'Replicas',
        keys: [onAddon('dns:replicas')],
        input: { kind: 'integer', min: 1, max: 100 },
      },
      imageSetting('kubedns-image', 'kube-dns image', onAddon('dns:kubedns_image')),
      imageSetting('dnsmasq-image', 'dnsmasq image', onAddon('dns:dnsmasq_image')),
      imageSetting('sidecar-image', 'Sidecar image', onAddon('dns:sidecar_image')),
    ],
  };
}

function netcheckerSection(pillar: Value): Section {
  const enabled = onAddon('netchecker:enabled');
  return addonSection(pillar, {
    id: 'netchecker',
    title: 'Netchecker',
    help: 'Tests the pod network between all nodes, from a namespace of its own.',
    enabled,
    write: (draft, scope, isOn) => {
      writeField(draft, scope, [enabled], isOn === true);
      (isOn ? createNamespace : forgetNamespace)(draft, 'netchecker');
    },
    settings: [
      {
        id: 'netchecker-interval',
        label: 'Report interval',
        keys: [onAddon('netchecker:interval')],
        input: { kind: 'integer', min: 1, max: 86_400 },
      },
      imageSetting('netchecker-agent-image', 'Agent image', onAddon('netchecker:agent_image')),
      imageSetting('netchecker-server-image', 'Server image', onAddon('netchecker:server_image')),
    ],
  });
}

function virtletSection(pillar: Value): Section {
  const key = (name: string): RoleKey => onAddon(`virtlet:${name}`, 'kubernetes');
  return addonSection(pillar, {
    id: 'virtlet',
    title: 'Virtlet',
    help: 'Runs virtual machines as pods. On compute nodes the kubelet then talks to a CRI proxy.',
    enabled: key('enabled'),
    settings: [
      imageSetting('virtlet-image', 'Virtlet image', key('image')),
      {
        id: 'criproxy-version',
        label: 'CRI proxy version',
        keys: [key('criproxy_version')],
        input: { kind: 'text', format: 'version' },
      },
      {
        id: 'criproxy-checksum',
        label: 'CRI proxy checksum',
        keys: [key('criproxy_source')],
        input: { kind: 'text', format: 'checksum' },
      },
    ],
  });
}

function containerdSection(pillar: Value): Section {
  const key = (name: string): RoleKey => roleKey('kubernetes', `kubernetes:common:containerd:${name}`);
  if (dig(pillar, ...key('crictl').path) === undefined) {
    const description = 'This model’s shared layers are older than the formula’s support for containerd.';
    return { id: 'containerd', title: 'containerd', description, settings: [] };
  }
  return addonSection(pillar, {
    id: 'containerd',
    title: 'containerd',
    help: 'The kubelet runs pods with it. Docker stays, since the formula unpacks images with it.',
    enabled: key('enabled'),
    settings: [
      {
        id: 'containerd-package',
        label: 'Package',
        help: 'It must be in the nodes’ repositories.',
        keys: [key('package')],
        input: { kind: 'text', format: 'package' },
        optional: true,
        placeholder: 'containerd.io',
      },
    ],
  });
}

export const addonsForm: Form = (project) => {
  const pillar = clusterSample(project)?.parameters;
  if (!pillar) return [];
  return [
    { id: 'namespace', title: 'Namespace', settings: [namespaceSetting(pillar)] },
    dnsSection(pillar),
    ...plainAddons.map((addon) => addonSection(pillar, addon)),
    netcheckerSection(pillar),
    externalDnsSection(pillar),
    virtletSection(pillar),
    containerdSection(pillar),
    cloudProviderSection(pillar),
  ];
};
