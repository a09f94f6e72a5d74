import type { Draft } from '../../../edit/draft';
import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { clusterSample } from '../../../edit/sources';
import { typedText } from '../../../spec/input';
import { parseVersion } from '../../../spec/kubernetes-version';
import { roleKey, settingAt, wholeCluster } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { onAddon } from '../keys/addon-keys';
import { pillarKeys } from '../keys/pillar-keys';
import { detectKubernetesVersion } from '../render/detect';
import { addonSections, settingsUnder } from './addon-section';
import { cloudProviderSection } from './cloud-provider';
import { externalDnsSections } from './external-dns';

const builtIn = ['default', 'kube-system', 'kube-public'];

function createNamespace(draft: Draft, name: string): void {
  if (builtIn.includes(name)) return;
  writeField(draft, wholeCluster, [roleKey('control', 'kubernetes:master:namespace', name, 'enabled')], true);
}

/** Not `enabled: false`: on that the formula deletes the namespace, and fails where there is none. */
function forgetNamespace(draft: Draft, name: string): void {
  if (!builtIn.includes(name))
    unsetField(draft, wholeCluster, [roleKey('control', 'kubernetes:master:namespace', name)]);
}

function namespaceSetting(pillar: Value): FormSetting {
  const param = roleKey('kubernetes', '_param:kubernetes_addon_namespace');
  const virtlet = onAddon('virtlet:namespace', 'kubernetes');
  const keys = dig(pillar, ...param.path) === undefined ? [virtlet] : [param, virtlet];
  const current = textOf(dig(pillar, ...(keys[0]?.path ?? [])));
  return {
    ...settingAt(pillarKeys, keys, param.path),
    write: (draft, scope, value) => {
      for (const key of keys) writeField(draft, scope, [key], typedText(value));
      if (current && current !== 'netchecker') forgetNamespace(draft, current);
      createNamespace(draft, typedText(value));
    },
  };
}

function dnsSection(pillar: Value): Section {
  const version = parseVersion(detectKubernetesVersion(pillar) ?? '');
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
