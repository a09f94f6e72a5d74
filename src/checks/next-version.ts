import { type Change, Draft } from '../edit/draft';
import { Refusal } from '../edit/outcome';
import type { EditableProject } from '../edit/target';
import type { Finding } from '../findings/finding';
import { targetOf } from '../targets/all-targets';
import { fixAll } from './apply-fix';
import { checkInSteps, type CheckProgress, checkProject } from './check-project';

interface Move {
  readonly version: string;
}

function setVersion(draft: Draft, move: Move): string {
  const { label, operations } = targetOf(draft.before);
  if (!operations) throw new Refusal(`A ${label} cluster has no upgrade.`);
  return operations.setVersion(draft, move);
}

/** A message names the version, so an old mistake is known by its first clause without that. */
function isNewBeside(before: readonly Finding[]): (finding: Finding) => boolean {
  const gist = ({ rule, file, path, message }: Finding): string =>
    [rule, file, path, message.replace(/\b1\.\d+\b/g, '').split(/[.:](?: |$)/)[0]].join(' ');
  const known = new Set(before.map(gist));
  return (finding) => !known.has(gist(finding));
}

/** What the model uses that another version of Kubernetes drops. */
export function* findingsAtVersion(
  project: EditableProject,
  move: Move,
): Generator<CheckProgress, Finding[]> {
  const before = yield* checkInSteps(project);
  const draft = new Draft(project);
  setVersion(draft, move);
  return (yield* checkInSteps(draft.project)).filter(isNewBeside(before));
}

/** Changes the version, and applies the fixes for what it drops. */
export const moveToVersion: Change<Move> = (draft, move) => {
  const isNew = isNewBeside(checkProject(draft.project));
  const label = setVersion(draft, move);
  fixAll(draft, isNew);
  for (const finding of checkProject(draft.project).filter(isNew))
    draft.note(`Left for you to mend: ${finding.message}`, finding);
  return label;
};
