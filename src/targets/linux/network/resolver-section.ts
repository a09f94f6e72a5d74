import { listOf } from '../../../edit/fields/field-value';
import type { FormSetting, Section } from '../../../edit/fields/form';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import { Refusal } from '../../../edit/outcome';
import { roleKey } from '../../../spec/setting';
import { dig } from '../../../yaml/value';

/** Salt replaces resolv.conf as soon as `resolv` is there, and fails if that has no nameservers. */
function resolverSetting(key: string, label: string, input: FormSetting['input']): FormSetting {
  return {
    id: `resolv:${key}`,
    label,
    input,
    optional: true,
    keys: [roleKey('all', 'linux:network:resolv', key)],
    settle(draft, scope) {
      const lacksNameservers = ScopedModel.of(draft.project, scope).representatives.some(({ node }) => {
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
