import { listOf } from '../../../edit/fields/field-value';
import { roleKey, type Section, type Setting } from '../../../edit/fields/setting';
import { Vantage } from '../../../edit/fields/vantage';
import { Refusal } from '../../../edit/outcome';
import { dig } from '../../../yaml/value';

/** Salt replaces resolv.conf as soon as `resolv` is there, and fails if that has no nameservers. */
function resolverSetting(key: string, label: string, input: Setting['input']): Setting {
  return {
    id: `resolv:${key}`,
    label,
    input,
    optional: true,
    targets: [roleKey('all', 'linux:network:resolv', key)],
    settle(draft, scope) {
      const lacksNameservers = Vantage.of(draft.project, scope).samples.some(({ node }) => {
        const resolv = dig(node.parameters, 'linux', 'network', 'resolv');
        return resolv !== undefined && listOf(dig(resolv, 'dns')).length === 0;
      });
      const advice = key === 'dns' ? 'Keep at least one nameserver' : 'Add a nameserver first';
      if (lacksNameservers) throw new Refusal(`${advice}, or resolv.conf would name none.`);
    },
  };
}

export const resolverSection: Section = {
  id: 'resolver',
  title: 'DNS',
  description: 'The nodes’ own /etc/resolv.conf. Pods use the cluster DNS.',
  settings: [
    resolverSetting('dns', 'Nameservers', { kind: 'list', noun: 'nameserver', format: 'address', max: 3 }),
    resolverSetting('search', 'Search domains', { kind: 'list', noun: 'search domain', format: 'domain' }),
    resolverSetting('options', 'Resolver options', {
      kind: 'list',
      noun: 'option',
      format: 'resolverOption',
      suggestions: ['ndots:5', 'timeout:2', 'attempts:2', 'rotate'],
    }),
  ],
};
