import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';
import { noFolderCycle } from './scripts/lint/no-folder-cycle.js';

// A folder imports only from those before it.
const layers = [
  'net',
  'grammar',
  'yaml',
  'reclass',
  'spec',
  'project',
  'edit',
  'findings',
  'engines',
  'targets',
  'checks',
  'language',
  'views',
  'transfer',
  'store',
  'ui',
  'cli',
];
const core = layers.slice(0, layers.indexOf('store'));
const plugIns = ['engines', 'targets'];
const tests = ['**/*.test.ts', '**/test-support/**'];

const formula = '(kubernetes|kubeadm|linux|docker|etcd|keepalived|haproxy|salt|opencontrail)';
const pillarPaths = [
  `Literal[value=/^${formula}:\\w/]`,
  `TemplateElement[value.raw=/^${formula}:/]`,
  `ArrayExpression[elements.0.value=/^${formula}$/][elements.length>1]`,
  `ArrayExpression[elements.0.value="parameters"][elements.1.value=/^${formula}$/]`,
  `CallExpression[callee.name="dig"][arguments.1.value=/^${formula}$/]`,
].map((selector) => ({
  selector,
  message: 'Only a target or an engine knows a pillar path. Read the spec.',
}));

const layerRules = layers.map((layer, index) => {
  const barred = layer === 'cli' ? ['store', 'ui'] : layers.slice(index + 1);
  const refusals = [
    [`^(\\.\\./)+(${barred.join('|')})/`, `src/${layer} may not import from there.`],
    [`^(\\.\\./)+(${plugIns.join('|')})/[^/]+/`, 'Go through the list of targets or engines.'],
    layer !== 'cli' && ['^node:', 'This code also runs in the browser.'],
    core.includes(layer) && ['^(react|zustand|monaco-editor)', 'The core knows nothing of the page.'],
  ];
  const patterns = refusals.filter(Boolean).map(([regex, message]) => ({ regex, message }));
  return {
    files: [`src/${layer}/**`],
    ignores: tests,
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      ...(core.includes(layer) && { 'no-restricted-globals': ['error', 'window', 'document', 'process'] }),
      ...(!plugIns.includes(layer) && { 'no-restricted-syntax': ['error', ...pillarPaths] }),
    },
  };
});

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { layout: { rules: { 'no-folder-cycle': noFolderCycle } } },
    rules: {
      'layout/no-folder-cycle': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-deprecated': 'error',
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['src/{ui,store}/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: [...tests, 'e2e/**', 'bench/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  layerRules,
);
