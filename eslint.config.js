import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// A folder imports only from those before it.
const layers = ['yaml', 'reclass', 'cluster', 'render', 'checks', 'transfer', 'store', 'ui', 'cli'];
const core = layers.slice(0, layers.indexOf('store'));
const tests = ['**/*.test.ts', '**/test-support/**'];

const layerRules = layers.map((layer, index) => {
  const barred = layer === 'cli' ? ['store', 'ui'] : layers.slice(index + 1);
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join('|')})/`, message: `src/${layer} may not import from there.` },
    ...(layer === 'cli' ? [] : [{ regex: '^node:', message: 'This code also runs in the browser.' }]),
    ...(core.includes(layer)
      ? [{ regex: '^(react|zustand|monaco-editor)', message: 'The core knows nothing of the page.' }]
      : []),
  ];
  return {
    files: [`src/${layer}/**`],
    ignores: tests,
    rules: {
      'no-restricted-imports': ['error', { patterns: layer === 'ui' ? patterns.slice(1) : patterns }],
      ...(core.includes(layer) && { 'no-restricted-globals': ['error', 'window', 'document', 'process'] }),
    },
  };
});

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['src/**'],
    ignores: tests,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['src/{ui,store}/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: [...tests, 'e2e/**', 'bench/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  layerRules,
);
