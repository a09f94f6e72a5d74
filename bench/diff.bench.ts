import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { withFolder } from '../src/test-support/folders';
import { processCost } from './measure';
import { clusterModel, models, nodeNames } from './models';

const [node, command] = clusterModel;
const run = (...args) => String(execFileSync(node, [command, ...args]));
const cpuOf = (...args) => processCost([...clusterModel, ...args], { statuses: [0, 1] }).cpuSeconds;

/** In each of the models it reaches every node's kubelet, so that all are rendered twice. */
const withOtherKubelet = (text) =>
  text
    .replace(/verbosity: \d/g, 'verbosity: 7')
    .replace(/(kubelet_fail_on_swap: )(\w+)/g, (_, key, value) => key + !/true/i.test(value))
    .replace(/^( +)mergeDefaultEvictionSettings: true$/gm, '$&\n$1maxPods: 50');

for (const { name, build } of models) {
  test(`diff against check: ${name}`, () => {
    const files = build(1000);
    const changed = new Map([...files].map(([path, text]) => [path, withOtherKubelet(text)]));
    withFolder(files, (old) =>
      withFolder(changed, (now) => {
        expect(run('diff', old, now)).toMatch(/^10\d\d of /);
        const check = cpuOf('check', now, '--json');
        for (const format of ['markdown', 'json']) {
          const diff = cpuOf('diff', old, now, '--format', format);
          console.log(
            `diff as ${format}, ${name}, ${nodeNames(files).length} nodes: ${diff.toFixed(2)} s of CPU; ` +
              `check ${check.toFixed(2)} s; ${(diff / check).toFixed(1)}x the time (goal: at most 2.5x)`,
          );
        }
      }),
    );
  });
}
