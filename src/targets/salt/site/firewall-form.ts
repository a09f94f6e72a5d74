import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { Form, FormSetting } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { formatCidr } from '../../../net/subnet';
import type { Project } from '../../../project/project';
import { isEmpty } from '../../../spec/input';
import { roleKey, type RoleKey, wholeCluster } from '../../../spec/setting';
import { entriesOf, fromPlain } from '../../../yaml/plain';
import { dig, isList } from '../../../yaml/value';
import { siteHosts } from '../../linux/direct-hosts';

const docker = (name: string): RoleKey => roleKey('kubernetes', 'docker:host:proxy', name);
const apt = (name: string): RoleKey => roleKey('all', 'linux:system:proxy:pkg', name);
const both = (name: string): RoleKey[] => [docker(name), apt(name)];

function modelHosts(project: Project): string[] {
  const node = project.sampleNode('control');
  if (!node) return [];
  const spec = project.specOf(node);
  return [...new Set([...siteHosts(spec), ...spec.ranges.map(({ value }) => formatCidr(value))])];
}

function followUrl(draft: Draft): void {
  const isSet = (key: RoleKey): boolean => Boolean(readField(draft.project, wholeCluster, [key]).value);
  if (!isSet(docker('http')))
    return unsetField(draft, wholeCluster, [...both('enabled'), docker('no_proxy')]);
  writeField(draft, wholeCluster, both('enabled'), true);
  if (!isSet(docker('no_proxy')))
    writeField(draft, wholeCluster, [docker('no_proxy')], modelHosts(draft.project));
}

/** The formula takes a plain list. So it gains and loses what the model does, and keeps the user's own. */
export function followDirectHosts(draft: Draft): void {
  const keys = [docker('no_proxy')];
  const { raw } = readField(draft.project, wholeCluster, keys);
  if (!isList(raw)) return;
  const [old, now] = [modelHosts(draft.before), modelHosts(draft.project)];
  const kept = raw.filter((host) => now.includes(displayText(host)) || !old.includes(displayText(host)));
  const added = now.filter((host) => !old.includes(host) && !raw.includes(host));
  if (added.length > 0 || kept.length < raw.length)
    writeField(draft, wholeCluster, keys, [...kept, ...added]);
}

const proxy: FormSetting = {
  id: 'proxy',
  label: 'Address',
  help: 'Docker and apt go through it. The formulas would write a password in the clear, so it takes none.',
  input: { kind: 'text', format: 'proxy' },
  optional: true,
  hasDefault: true,
  placeholder: 'none',
  keys: [...both('http'), ...both('https')],
  settle: followUrl,
};

const direct: FormSetting = {
  id: 'no-proxy',
  label: 'Direct',
  help: 'What Docker reaches without it. It follows the model’s networks and domain. Add your own registries.',
  input: { kind: 'list', noun: 'name or range', format: 'directHost' },
  keys: [docker('no_proxy')],
};

/** Only the repositories that this field made, since the shared layers have theirs. */
function packageMirrors(project: Project): FormSetting {
  const repositories = (...steps: string[]): RoleKey[] => [roleKey('all', 'linux:system:repo', ...steps)];
  const own = entriesOf(readField(project, wholeCluster, repositories()).value).filter(([name]) =>
    /^site_mirror_\d+$/.test(name),
  );
  const keys = own.flatMap(([name]) => repositories(name));
  return {
    id: 'package-mirrors',
    label: 'Packages',
    help: 'Lines of sources.list, beside the machine’s own, which apt reaches without the proxy.',
    input: { kind: 'list', noun: 'source', format: 'aptSource' },
    optional: true,
    hasDefault: true,
    keys,
    read: () => own.map(([, repository]) => displayText(dig(repository, 'source'))),
    write(draft, scope, lines) {
      unsetField(draft, scope, keys);
      for (const [index, source] of (lines as string[]).entries()) {
        const repository = { source, proxy: { enabled: true, http: 'DIRECT', https: 'DIRECT' } };
        writeField(draft, scope, repositories(`site_mirror_${index + 1}`), fromPlain(repository));
      }
    },
  };
}

const authority: FormSetting = {
  id: 'site-ca',
  label: 'CA certificate',
  help: 'As PEM. Every host trusts it, and Docker does once it restarts.',
  input: { kind: 'text', format: 'certificates' },
  optional: true,
  hasDefault: true,
  placeholder: '-----BEGIN CERTIFICATE-----',
  keys: [roleKey('all', 'linux:system:ca_certificates:site')],
};

/** The ntp formula's where the hosts have it, since ntpd keeps systemd-timesyncd from starting. */
function timeServers(project: Project): FormSetting {
  const field = {
    id: 'time-servers',
    label: 'Time servers',
    help: 'NTP servers for every host.',
    input: { kind: 'list', noun: 'time server', format: 'host' },
    optional: true,
    hasDefault: true,
  } as const;
  if (readField(project, wholeCluster, [roleKey('all', 'ntp:client:enabled')]).value)
    return { ...field, keys: [roleKey('all', 'ntp:client:strata')] };
  const keys = [roleKey('all', 'linux:system:file', '/etc/systemd/timesyncd.conf.d/site.conf', 'contents')];
  return {
    ...field,
    help: `${field.help} systemd-timesyncd takes them when it next starts.`,
    keys,
    read: () =>
      /^NTP=(.+)/m.exec(displayText(readField(project, wholeCluster, keys).value))?.[1]?.split(' ') ?? [],
    write(draft, scope, servers) {
      if (isEmpty(servers)) unsetField(draft, scope, keys);
      else writeField(draft, scope, keys, `[Time]\nNTP=${(servers as string[]).join(' ')}\n`);
    },
  };
}

export const saltFirewallForm: Form = (project) => [
  {
    id: 'proxy',
    title: 'Proxy',
    settings: readField(project, wholeCluster, proxy.keys).value ? [proxy, direct] : [proxy],
  },
  {
    id: 'mirrors',
    title: 'Mirrors',
    description:
      'Docker Hub’s mirrors are under Docker, and each image is named where its program is set up.',
    settings: [packageMirrors(project)],
  },
  { id: 'trust', title: 'Private CA and time', settings: [authority, timeServers(project)] },
];
