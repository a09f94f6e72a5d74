import { withFolder } from '../src/test-support/folders';
import { processCost, reclass } from './measure';
import { models, nodeNames } from './models';

export const time = (seconds) =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`;
export const times = (ratio) => `${ratio.toFixed(1)}x`;

export function report(work, ours, theirs, goal) {
  console.log(
    `${work}: ${time(ours)}; reclass ${time(theirs)}; ${times(theirs / ours)} as fast (goal ${goal}x)`,
  );
}

// The yardsticks come from the first model, so that every ratio has the same base.
const small = models[0].build(2);
let allNodes;

function reclassOn(files, args) {
  return withFolder(files, (folder) =>
    processCost([...reclass, '-b', folder, '-o', 'json', ...args], { runs: 1 }),
  );
}

export const reclassOne = () =>
  reclassOn(small, ['-n', nodeNames(small).find((name) => name.startsWith('ctl'))]);
export const reclassAll = () => (allNodes ??= reclassOn(models[0].build(1000), ['-i']));
