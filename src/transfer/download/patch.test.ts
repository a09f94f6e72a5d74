import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readFolder } from '../../cli/read-folder';
import { edited, entriesFrom, file, folder, openEntries, tinyModel } from '../../test-support/entries';
import { findProgram, hasTool } from '../../test-support/environment';
import { withEntries } from '../../test-support/on-disk';
import { readZip } from '../zip/read-zip';
import { packWorkspace } from './pack';
import { writePatch } from './patch';

const filesOf = (entries) =>
  new Map(
    [...entries]
      .filter(([, { kind }]) => kind === 'file')
      .map(([path, { bytes, mode }]) => [path, [Buffer.from(bytes).toString(), mode & 0o100]]),
  );

/** Applying the patch in the repository must give just what the zip holds. */
function expectToApply(entries, edits, repository = '', where = repository) {
  const workspace = edited(openEntries(entries), edits);
  const patch = writePatch(workspace).text;
  const patched = withEntries(entries, (root) => {
    const cwd = join(root, where);
    execFileSync('git', ['init', '-q'], { cwd: join(root, repository) });
    execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], { cwd, input: patch });
    return readFolder(root);
  });
  expect(filesOf(patched)).toEqual(filesOf(packWorkspace(workspace, 'whole')));
  return patch;
}

it('is empty where nothing changed, and else holds only the lines near a change', () => {
  const workspace = openEntries(entriesFrom({ 'nodes/a.yml': '1\n2\n3\n4\n5\n' }));
  expect(writePatch(workspace).text).toBe('');
  expect(writePatch(edited(workspace, { 'nodes/a.yml': '1\n2\n3\n4\nfive\n' })).text).toBe(
    '--- a/nodes/a.yml\n+++ b/nodes/a.yml\n@@ -2,4 +2,4 @@\n 2\n 3\n 4\n-5\n+five\n',
  );
});

describe.runIf(hasTool('git', findProgram('git')))('git apply', () => {
  it('takes new, deleted, emptied and renamed files', () => {
    const before = {
      ...tinyModel,
      empty: '',
      fill: '',
      drain: 'a\n',
      'run.sh': file('a\n', 0o755),
      'old.sh': file('b\n', 0o755),
      twin1: 't\n',
      twin2: 't\n',
    };
    const patch = expectToApply(entriesFrom(before), {
      ...{
        empty: null,
        fill: 'a',
        drain: '',
        'new/empty': '',
        'new/text': 'c\n',
        'run.sh': 'b\n',
        'old.sh': null,
        'new.sh': 'b\n',
      },
      ...{
        twin1: null,
        twin2: null,
        twin3: 't\n',
        twin4: 't\n',
        'nodes/cmp01.yml': null,
        'nodes/cmp 02.yml': tinyModel['nodes/cmp01.yml'],
      },
    });
    expect(patch).toContain('rename from nodes/cmp01.yml\nrename to nodes/cmp 02.yml');
  });

  it('takes odd names', () => {
    const names = [
      'a b',
      ' lead',
      'trail ',
      'quo"te',
      'back\\slash',
      'tab\there',
      'line\nbreak',
      'größe 図😀',
      '-dash',
      'c b/b c',
    ];
    const named = (suffix, text) =>
      Object.fromEntries(names.map((name) => [`${suffix}/${name}`, text && text + name]));
    const before = {
      ...tinyModel,
      ...named('changed', '1\n'),
      ...named('deleted', '2\n'),
      ...named('from', '3\n'),
    };
    expectToApply(entriesFrom(before), {
      ...named('changed', '4\n'),
      ...named('deleted', null),
      ...named('from', null),
      ...named('to', '3\n'),
      ...named('new', ''),
    });
  });

  it('takes any mix of CRLF, BOM, lone CR and missing final newline', () => {
    const text = fc
      .array(
        fc.constantFrom('a\n', 'b\n', 'a\r\n', '\n', '\r', 'c', '\uFEFF', '-- x\n', '\\ y\n', '\u2028'),
        { maxLength: 25, size: 'max' },
      )
      .map((parts) => parts.join(''));
    const pairs = fc.sample(fc.tuple(text, text), { seed: 3, numRuns: 200 });
    const side = (index) =>
      Object.fromEntries(pairs.map((pair, number) => [`nodes/${number}.yml`, pair[index]]));
    expectToApply(entriesFrom(side(0)), side(1));
  });

  it('takes a long file that is rewritten whole', () => {
    const lines = (word) => Array.from({ length: 20_000 }, (_, index) => `${word} ${index}`).join('\n');
    expectToApply(entriesFrom({ 'nodes/a.yml': lines('old') }), { 'nodes/a.yml': lines('new') });
  });

  it('names paths from the top of the repository', () => {
    const edits = { 'nodes/cmp01.yml': 'a\n' };
    expectToApply(entriesFrom(tinyModel, 'site-master/'), edits, 'site-master');
    expectToApply(entriesFrom(tinyModel, 'site-master/reclass/'), edits, 'site-master');
    expectToApply(new Map([...entriesFrom(tinyModel, 'reclass/'), ['README', file('')]]), edits);
  });

  it('goes by where .git lies', () => {
    const moved = { 'nodes/cmp01.yml': null, 'nodes/cmp02.yml': tinyModel['nodes/cmp01.yml'] };
    expectToApply(new Map([...entriesFrom(tinyModel, 'salt/reclass/'), ['.git', folder]]), moved);
    expectToApply(new Map([...entriesFrom(tinyModel, 'a/b/reclass/'), ['a/b/.git', folder]]), moved, 'a/b');
    const bare = { 'init.yml': 'a\n', 'infra/init.yml': 'classes:\n- cluster.lab\n' };
    for (const prefix of ['', 'clusters/lab/'])
      expectToApply(entriesFrom({ ...Object.fromEntries(entriesFrom(bare, prefix)), '.git': folder }), {
        'classes/cluster/lab/init.yml': 'b\n',
      });
  });

  it('applies in a subfolder of a repository that was opened by itself', () => {
    const edits = { 'nodes/cmp01.yml': null, 'nodes/b.yml': 'b\n', 'classes/cluster/lab/init.yml': '' };
    expectToApply(entriesFrom(tinyModel, 'reclass/'), edits, '', 'reclass');
  });

  it.each([[[]], [['--prefix=site/']], [['--prefix=other-main/']]])(
    'applies to what git archive %s made',
    async (options) => {
      const zip = withEntries(entriesFrom(tinyModel, 'reclass/'), (cwd) => {
        const git = (...args) =>
          execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.org', ...args], { cwd });
        for (const args of [
          ['init', '-q'],
          ['add', '.'],
          ['commit', '-qm', 'a'],
        ])
          git(...args);
        return git('archive', '--format=zip', ...options, 'HEAD');
      });
      const workspace = edited(openEntries(await readZip(zip, 'site.zip')), { 'nodes/cmp01.yml': 'a\n' });
      expect(writePatch(workspace).text).toContain('+++ b/reclass/nodes/cmp01.yml');
    },
  );

  it('shows an unchanged secret only as the line after a change, and says so', () => {
    const row = fc.record({
      isSecret: fc.boolean(),
      edit: fc.constantFrom('', '', '', 'change', 'drop', 'add'),
    });
    const samples = fc.sample(fc.array(row, { minLength: 1, maxLength: 12 }), { seed: 4, numRuns: 300 });
    const [before, after] = [{}, {}];
    for (const [number, rows] of samples.entries()) {
      const [name, end] = [`nodes/${number}.yml`, number % 3 ? '\n' : '\r\n'];
      const lines = rows.map(
        ({ isSecret }, at) => `k${at}_${isSecret ? 'password: hidden' : 'size: '}${at}${end}`,
      );
      const edit = (line, at) =>
        ({ change: line.replace(': ', ': new'), drop: '', add: `${line}more${at}: 1${end}` })[
          rows[at].edit
        ] ?? line;
      [before[name], after[name]] = [lines.join(''), lines.map(edit).join('')];
      const { text, filesWithSecrets } = writePatch(
        edited(openEntries(entriesFrom({ [name]: before[name] })), { [name]: after[name] }),
      );
      if (rows.length > 1) expect(text).not.toMatch(/^[ @].*\r?\n .*hidden/m);
      expect(filesWithSecrets).toEqual(text.includes('hidden') ? [name] : []);
    }
    expectToApply(entriesFrom(before), after);
    expectToApply(entriesFrom({ ...before, '.git': folder }), after);
  });

  it('keeps the secrets of a file that is renamed and changed out', () => {
    const secrets = (name) => `# ${name}\nparameters:\n  admin_password: hidden1\n  api_token: hidden2\n`;
    const edits = { 'classes/old/secrets.yml': null, 'classes/new/secrets.yml': secrets('new') };
    expect(expectToApply(entriesFrom({ 'classes/old/secrets.yml': secrets('old') }), edits)).not.toContain(
      'hidden',
    );
  });
});
