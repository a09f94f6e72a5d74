import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, it } from 'vitest';

// These rules need no types, and working those out takes most of a minute.
const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });

it.each([
  ['an upward import', 'src/yaml/new.ts', "import '../ui/app/main';", ['no-restricted-imports']],
  ['a folder cycle', 'src/project/storage/new.ts', "import '../roster/roster';", ['layout/no-folder-cycle']],
  [
    'a look into a target',
    'src/checks/new.ts',
    "import '../targets/salt/target';",
    ['no-restricted-imports'],
  ],
  ['a stray pillar path', 'src/checks/new.ts', "export const key = 'docker:host';", ['no-restricted-syntax']],
])('has ESLint refuse %s', async (_, filePath, text, rules) => {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(expect.arrayContaining(rules));
});

it('has ESLint allow a downward import and a pillar path in a target', async () => {
  const text = "import '../../yaml/value';\nexport const key = 'docker:host';";
  const [{ messages }] = await eslint.lintText(text, { filePath: 'src/targets/salt/new.ts' });
  expect(messages).toEqual([]);
});
