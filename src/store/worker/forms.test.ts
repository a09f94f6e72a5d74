import { describe, expect, it } from 'vitest';
import { cluster, FormSession, node, role } from '../../test-support/form-session';
import { labModel } from '../../test-support/lab-model';
import { sectionOfPath } from '../../ui/forms/section-of-path';
import { forms } from './forms';

const texts = {
  address: '172.20.1.77',
  netmask: '255.255.0.0',
  hostInSubnet: '172.30.0.1/24',
  domain: 'other.example',
  interface: 'eth9',
  version: 'v1.9.9',
  repository: 'mirror.example/k8s',
  registry: 'mirror.example:5000',
  url: 'https://mirror.example',
  package: 'docker-ce',
  resolverOption: 'rotate',
  word: '<i>${x}',
  secret: '<i>${x}',
  command: 'echo "${IFACE}" # <i>',
};

function anotherValue({ input, value }) {
  if (input.kind === 'switch') return !value;
  if (input.kind === 'integer') return String(input.max);
  if (input.kind === 'choice') return input.choices.findLast((choice) => choice.value !== value).value;
  if (input.kind === 'pairs') return [...value, { key: 'extra', value: '<i>${x}' }];
  return input.kind === 'list' ? [...value, texts[input.format]] : texts[input.format];
}

describe.each([
  ['cluster', cluster],
  ['interfaces', role('compute')],
  ['interfaces', node('ctl02')],
  ['routes', role('control')],
  ['docker', cluster],
  ['docker', node('ctl02')],
  ['kubelet', role('control')],
])('each field of the %s form, for %j,', (name, scope) => {
  const session = new FormSession(labModel(), forms[name], scope);
  const { project, fields } = session;

  it('has help, and a link to its key leads to this screen', () => {
    expect(fields.filter(({ help }) => !help)).toEqual([]);
    const keys = fields.flatMap(({ paths }) => paths.slice(0, 1));
    expect(keys.filter((key) => sectionOfPath(key.split(':')) !== name)).toEqual([]);
  });

  // The fields that move other values have tests of their own.
  it('reads back what was typed, and leaves the shared layers alone', () => {
    for (const field of fields.filter(({ deliberate }) => !deliberate)) {
      session.project = project;
      const value = anotherValue(field);
      expect(session.set(field.id, value).field(field.id).value, field.id).toEqual(value);
      expect(Object.keys(session.changes).join()).not.toMatch(/classes\/(system|service)/);
    }
  });
});
