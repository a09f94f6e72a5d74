import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { rules } from './all-rules';

const page = new URL('../../docs/rules.md', import.meta.url);
const topics = {
  model: 'Model',
  types: 'Types and keys',
  addresses: 'Addresses',
  hosts: 'Hosts',
  kubernetes: 'Kubernetes',
  agreement: 'Settings that must agree',
  effects: 'Settings that do nothing, or harm',
  security: 'Security',
};

/** Words that Markdown would misread, or that are plainly code. */
const code = /[^\s(]*[_$~<\\][^\s,;)]*[^\s,;).:]|\w+(:\w+)+/g;

function section({ id, severity, explanation, example }) {
  return `### ${id}\n\n${severity === 'error' ? 'Error' : 'Warning'}. ${explanation.replace(code, '`$&`')}\n\n\`\`\`yaml\n${example}\n\`\`\`\n`;
}

it('docs/rules.md lists every rule as it is; UPDATE_DOCS=1 writes the list again', () => {
  const text = readFileSync(page, 'utf8');
  const list = Object.entries(topics).flatMap(([topic, title]) => [
    `## ${title}\n`,
    ...rules.filter((rule) => rule.topic === topic).map(section),
  ]);
  const current = text.slice(0, text.indexOf('## Model\n')) + list.join('\n');
  if (process.env.UPDATE_DOCS) writeFileSync(page, current);
  expect(readFileSync(page, 'utf8')).toBe(current);
});

it('gives each rule an id of its own, and a test of that name', () => {
  const ids = rules.map(({ id }) => id);
  const tests = import.meta.glob('../{checks,targets}/**/*.test.ts', {
    eager: true,
    query: '?raw',
    import: 'default',
  });
  const text = Object.values(tests).join('');
  expect(ids).toEqual([...new Set(ids)]);
  expect(ids.filter((id) => !text.includes(`it('${id}'`))).toEqual([]);
});
