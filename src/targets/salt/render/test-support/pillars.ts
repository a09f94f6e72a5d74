import { toPlain } from '../../../../test-support/to-plain';
import { parseYaml } from '../../../../yaml/parse';
import { fromPlain } from '../../../../yaml/plain';
import { dig } from '../../../../yaml/value';
import { renderNode } from '../render-node';
import { readFileSync } from 'node:fs';

/** Pillars with the files that real Salt rendered for them. */
export const recordedCases = readFileSync(new URL('../test-data/previews.json', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line.includes('"pillar"'))
  .map((line) => line.replace(/,$/, ''))
  // JSON.parse would turn the version 4.0 into 4.
  .map((line) => ({ ...JSON.parse(line), pillar: dig(parseYaml(line).value, 'pillar') }));

/** A recorded pillar with changes by `a:b:c` path; undefined removes a key. */
export function pillarLike(name, changes = {}) {
  const pillar = toPlain(recordedCases.find((each) => each.name === name).pillar);
  for (const [path, value] of Object.entries(changes)) {
    const steps = path.split(':');
    const last = steps.pop();
    steps.reduce((parent, step) => (parent[step] ??= {}), pillar)[last] = value;
  }
  return fromPlain(pillar);
}

export const previewAt = (pillar, path, options) =>
  renderNode(pillar, options).find((each) => each.path === path);
