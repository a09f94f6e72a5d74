import type { Form, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { tagVersion } from '../../../spec/image-tag';
import { roleKey } from '../../../spec/setting';
import { dig, type Value } from '../../../yaml/value';
import { clusterSample } from '../engine/kubelet-samples';
import { addonSections, onAddon, settingsUnder } from './addon-section';
import { cloudProviderSection } from './cloud-provider';
import { externalDnsSections } from './external-dns';
import { createNamespace, forgetNamespace, namespaceSetting } from './namespaces';

function dnsSection(pillar: Value): Section {
  const version = tagVersion(dig(pillar, 'kubernetes', 'common', 'hyperkube', 'image'));
  const [addon, which] =
    !version || version.minor >= 11
      ? ['coredns', 'From Kubernetes 1.11 the formula always runs CoreDNS.']
      : ['dns', 'Below Kubernetes 1.11 the formula runs kube-dns.'];
  const description = `${which} Its address and domain are under Cluster.`;
  return { id: 'dns', title: 'Cluster DNS', description, settings: settingsUnder(onAddon(addon)) };
}

function containerdSections(pillar: Value): Section[] {
  const key = roleKey('kubernetes', 'kubernetes:common:containerd');
  if (dig(pillar, ...key.path, 'crictl') !== undefined) return addonSections(pillar, key);
  const description = 'This model’s shared layers are older than the formula’s support for containerd.';
  return [{ id: 'containerd', title: 'containerd', description, settings: [] }];
}

export const addonsForm: Form = (project) => {
  const pillar = clusterSample(project)?.parameters;
  if (!pillar) return [];
  return [
    { id: 'namespace', title: 'Namespace', settings: [namespaceSetting(pillar)] },
    dnsSection(pillar),
    ...addonSections(pillar, onAddon('dashboard')),
    ...addonSections(pillar, onAddon('helm')),
    ...addonSections(pillar, onAddon('netchecker'), {
      write(draft, scope, isOn) {
        writeField(draft, scope, [onAddon('netchecker:enabled')], isOn === true);
        (isOn ? createNamespace : forgetNamespace)(draft, 'netchecker');
      },
    }),
    ...externalDnsSections(pillar),
    ...addonSections(pillar, onAddon('virtlet', 'kubernetes')),
    ...containerdSections(pillar),
    cloudProviderSection(pillar),
  ];
};
