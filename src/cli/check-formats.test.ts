import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { commitAll, runIn } from '../test-support/command-line';
import { writeFolder } from '../test-support/folders';
import { findingsAsSarif, findingsForGitHub } from './finding-formats';

const node = 'classes: [one]\n';
const twice = (key) => `  ${key}: 1\n  ${key}: 2\n`;
let root;

beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'cluster-model-'))));
afterEach(() => rmSync(root, { recursive: true }));

function write(files) {
  rmSync(join(root, 'my model'), { recursive: true, force: true });
  writeFolder(join(root, 'my model'), new Map(Object.entries({ 'nodes/a.yml': node, ...files })));
}

it('names each file from the top of the checkout', async () => {
  write({ 'classes/one.yml': `parameters:\n${twice('port')}` });
  commitAll(root);
  const check = async (format) =>
    (await runIn(join(root, 'my model'), 'check', '.', '--format', format)).stdout;
  expect(await check('github')).toMatch(
    /^::\w+ file=my model\/classes\/one\.yml,line=\d,title=duplicate-key::.*port.*\n$/,
  );
  const [{ tool, results }] = JSON.parse(await check('sarif')).runs;
  expect(tool.driver.rules).toMatchObject([{ id: 'duplicate-key' }]);
  expect(results).toMatchObject([
    {
      ruleId: 'duplicate-key',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'my%20model/classes/one.yml' } } }],
    },
  ]);
});

it('keeps users’ text as text', () => {
  const findings = [
    {
      id: 'x',
      rule: 'cycle',
      severity: 'error',
      file: 'a,b:\n%.yml',
      line: 2,
      message: '%0A\r::stop::[a](b){0}',
      nodes: [],
    },
  ];
  expect(findingsForGitHub(findings, String)).toBe(
    '::error file=a%2Cb%3A%0A%25.yml,line=2,title=cycle::%250A\\u000d::stop::[a](b){0}\n',
  );
  expect(JSON.parse(findingsAsSarif(findings, String)).runs[0].results[0].message.text).toBe(
    '%0A\r::stop::\\[a\\](b){{0}}',
  );
});

it('reports only what is new since a revision', async () => {
  const broken = 'parameters:\n  url: ${_param:nope}\n';
  write({ 'classes/one.yml': broken + twice('port') });
  commitAll(root);
  async function since(files) {
    write(files);
    const { code, stdout } = await runIn(root, 'check', 'my model', '--since', 'HEAD', '--json');
    return [code, ...JSON.parse(stdout).map(({ file, rule }) => `${file} ${rule}`)];
  }
  expect(await since({ 'classes/one.yml': `# Moved down\n\n${broken}${twice('port')}` })).toEqual([0]);
  expect(await since({ 'classes/one/init.yml': `\n${broken}${twice('port')}`, 'nodes/b.yml': node })).toEqual(
    [0],
  );
  expect(await since({ 'classes/one.yml': broken + twice('size') })).toEqual([
    expect.any(Number),
    'classes/one.yml duplicate-key',
  ]);
  const copied = {
    'classes/one.yml': broken + twice('port'),
    'classes/copy.yml': `parameters:\n${twice('port')}`,
  };
  expect(await since(copied)).toEqual([expect.any(Number), 'classes/copy.yml duplicate-key']);
  expect(await since({ 'classes/one.yml': broken.replace('nope', 'other') })).toEqual([
    1,
    'classes/one.yml missing-reference',
  ]);
  expect(await runIn(root, 'check', 'my model', '--since', 'nowhere')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no git revision "nowhere"'),
  });
});
