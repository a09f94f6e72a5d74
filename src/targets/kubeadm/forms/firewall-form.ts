import type { Form, FormSetting } from '../../../edit/fields/form';
import { rowsIn } from '../../../spec/setting';
import { judgedForm } from '../../programs/judged-form';
import { firewallKey } from '../keys/firewall-keys';
import { runtimeErrors } from '../render/runtime';
import { fieldAt, keysAt, valueIn } from './field-at';

function fieldsOf(part: 'proxy' | 'mirrors'): FormSetting[] {
  return rowsIn(firewallKey.children?.[part]?.children).map(({ path }) =>
    fieldAt(`firewall:${part}:${path.join(':')}`),
  );
}

const form: Form = (project, scope) => [
  {
    id: 'proxy',
    title: 'Proxy',
    description: 'The model’s networks, ranges and domains are always reached without it.',
    settings: fieldsOf('proxy').filter(
      ({ id }, index) =>
        index === 0 || [id, 'firewall:proxy:url'].some((name) => valueIn(project, scope, name) !== undefined),
    ),
  },
  {
    id: 'mirrors',
    title: 'Mirrors',
    description: 'They stand in for the public servers. deploy/mirror/ lists what they must hold.',
    settings: fieldsOf('mirrors'),
  },
  {
    id: 'trust',
    title: 'Private CA and time',
    settings: [fieldAt('firewall:ca'), fieldAt('machine:timeServers')],
  },
];

export const firewallForm = judgedForm(form, runtimeErrors, keysAt('runtime'));
