import { Draft } from '../edit/draft';
import { addNodes } from '../edit/nodes/add-nodes';
import { writeNodeFiles } from '../edit/nodes/sync-node-files';
import { Refusal } from '../edit/outcome';
import type { Address } from '../net/address';
import { modelOf } from '../project/model';
import { applyEdits, type Files } from '../reclass/files';
import { AddressPlan } from './address-plan';
import { openProject, targets } from './all-targets';
import { type ClusterOptions, completeOptions, numberedHostname, offsets, rangesIn } from './cluster-options';
import { optionProblems } from './option-problems';
import type { FullTarget } from './target';

export function targetFor({ target }: ClusterOptions): FullTarget {
  return targets.find(({ id }) => id === target) ?? targets[0];
}

/**
 * A whole new model, the bundled base layer included. No host gets a `reserved` address, and `awaited` compute
 * nodes are the caller's to add. Throws a Refusal for options that make no model.
 */
export function createCluster(
  given: Partial<ClusterOptions> = {},
  reserved: readonly Address[] = [],
  awaited = 0,
): Files {
  const options = completeOptions(given);
  const [problem] = optionProblems(options);
  if (problem) throw new Refusal(`${problem.option}: ${problem.message}`);

  const target = targetFor(options);
  const { scaffold } = target;
  const plan = new AddressPlan(options, reserved);
  const skeleton = new Map([
    ...scaffold.skeleton({ ...options, compute: options.compute + awaited }, plan),
    ...scaffold.baseLayer,
  ]);
  const draft = new Draft(openProject(modelOf(skeleton)));
  // The nodes come last, so that the other changes work on a small model.
  target.renewSecrets?.(draft);
  target.setEngine(draft, { engine: options.engine, podRange: rangesIn(options, 'podRange') });
  for (const role of ['control', 'compute'] as const) {
    const first = role === 'control' ? 2 : 1;
    const nodes = Array.from({ length: options[role] - first + 1 }, (_, index) => ({
      hostname: numberedHostname(role, first + index, options[role]),
      addresses: plan.takeOnEach(offsets[role] + first + index - 1),
    }));
    addNodes(draft, { role, nodes });
  }
  writeNodeFiles(draft);
  return applyEdits(skeleton, draft.edits);
}
