import { expect, it } from 'vitest';
import { applyChange } from '../edit/apply-change';
import { maskedLines } from '../language/secret-spans';
import { renderNode } from '../targets/salt/render/render-node';
import { changed } from '../test-support/changed-model';
import { demo, pillar, plant, projectFor } from '../test-support/planted';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { dig } from '../yaml/value';
import { applyFix } from './apply-fix';
import { checkProject } from './check-project';

const planted = 'classes/cluster/demo/planted.yml';
const marks = [
  '*',
  '!',
  '&',
  '#',
  ' #',
  '${',
  '}',
  '$[',
  ']',
  '{',
  '[',
  '"',
  "'",
  '\\',
  ': ',
  '|',
  '>',
  '%',
  '@',
  '`',
  ',',
  '- ',
  '? ',
  '$(',
  '!!',
  ' ',
];

const places = [
  (secret) => pillar({ '_param:kubernetes_admin_password': secret }),
  (secret) => pillar({ '_param:kubernetes_admin_password': `"${secret}"` }),
  (secret) => pillar({ 'kubernetes:master:token:admin': secret }),
  (secret) => pillar({ 'kubernetes:master:~token': secret }),
  (secret) => pillar({ 'kubernetes:master:admin': `{ username: admin, password: ${secret} }` }),
  (secret) => pillar({ 'kubernetes:master:~admin': `\n        password:${secret}` }),
  (secret) => pillar({ '_param:backup_private_key': `|\n      ${secret}` }),
  (secret) => pillar({ '_param:backup_private_key': `${secret}\n    backup_private_key: other` }),
  (secret) => pillar({ 'docker:host:proxy:http': `http://me:${secret}@proxy.lab` }),
  (secret) =>
    pillar({
      '_param:db_password': secret,
      'kubernetes:master:kubelet:daemon_opts:v': 'x${_param:db_password}',
    }),
  (secret) => pillar({ '_param:db_password': secret, 'nic:ens3:mtu': '${_param:db_password}' }),
  (secret) => pillar({ 'docker:host:registry': `\n        lab:\n          password: ${secret}` }),
];

/** All that the commands and the page can say about a model. */
function messages(files) {
  const project = projectFor(files);
  const { faults, parameters } = project.resolve('ctl01.demo.local');
  const edit = (draft) => (draft.edit(planted, { set: ['parameters', 'a'], value: 1 }), '');
  return [
    ...checkProject(project).flatMap(({ message, fixLabel }) => [message, fixLabel]),
    ...faults.flatMap(({ message, subject }) => [message, subject]),
    ...(faults.length > 0 ? [] : renderNode(parameters)).flatMap(({ errors }) =>
      errors.map(({ message }) => message),
    ),
    applyChange(project, edit, undefined).message,
  ].join('\n');
}

it('no message quotes a part of a secret, however it is mistyped', () => {
  const leaks = seeds(240).flatMap((seed) => {
    const random = seededRandom(seed);
    const secret = random
      .several(1, 3, (at) => `${random.chance(0.8) ? random.pick(marks) : ''}Zq${at}Xk`)
      .join('');
    const yaml = places[seed % places.length](secret + random.pick(['', '', '}', ']', '"']));
    return messages(plant(yaml))
      .split('\n')
      .flatMap((message) => (/Zq|Xk/.test(message) ? `${yaml}\n${message}` : []));
  });
  expect(leaks).toEqual([]);
}, 120_000);

const withPassword = (typed) => plant(pillar({ '_param:kubernetes_admin_password': typed }));
const passwordIn = (files) =>
  dig(projectFor(files).resolve('ctl01.demo.local').parameters, 'kubernetes', 'master', 'admin', 'password');

it.each([
  '#Xk29',
  'Xk #29',
  '0123',
  '0x1F',
  '1_000',
  '1.50',
  '12:30',
  '&Xk29',
  '&Xk 29',
  '*Xk29',
  '!Xk29',
  '! Xk29',
  'no',
  'True',
  'null',
  '~',
  '2020-01-02',
  '[Xk29]',
  '{Xk29}',
  'Xk: 29',
  "'Xk29",
  '@Xk29',
  '|Xk29',
  'Xk${29',
  'Xk${29}',
  '${Xk29}',
  '$[Xk29]',
  '*Xk${29}',
])('the password %s is a finding, whose fix gives the node what was typed', (typed) => {
  const files = withPassword(typed);
  const finding = checkProject(projectFor(files)).find(({ rule }) => rule === 'misread-secret');
  expect(finding).toMatchObject({ file: planted, line: 3, isFixSafe: false });
  const fixed = changed(files, applyFix, finding);
  const shown = [files, fixed].flatMap((each) => maskedLines(each.get(planted), () => ''));
  expect(shown.join()).not.toMatch(/Xk|29/);
  expect(passwordIn(fixed)).toBe(typed);
  expect(checkProject(projectFor(fixed))).toEqual([]);
});

it.each([
  'Xk#29',
  '739104',
  "'#Xk29' #new",
  'Xk29 # changed in May',
  '!!str 0123',
  '&shared Xk29\n    other_password: *shared',
  '# the first\n      Xk29',
  'Xk\\${29}',
  '${linux:system:domain}Xk29',
])('the password %j is read as meant', (typed) => {
  expect(checkProject(projectFor(withPassword(typed)))).toEqual(checkProject(projectFor(demo)));
});

it('still names a parameter that a secret refers to', () => {
  expect(messages(withPassword('${_param:vault_password}'))).toContain(
    '${_param:vault_password} is not defined',
  );
});
