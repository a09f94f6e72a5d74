import { applyChange } from '../edit/apply-change';
import type { Change, Draft } from '../edit/draft';
import { Refusal } from '../edit/outcome';
import type { Finding } from '../findings/finding';
import type { Fix } from '../findings/rule';
import { withSilencer } from '../findings/silence';
import { rules } from './all-rules';
import { checkProject, findingsAndFixes } from './check-project';

export const applyFix: Change<{ id: string }> = (draft, { id }) => {
  const fix = findingsAndFixes(draft.project).fixes.get(id);
  if (!fix) throw new Refusal('This problem is no longer in the model.');
  fix.apply(draft);
  return fix.label;
};

export const silenceFinding: Change<Pick<Finding, 'rule' | 'file' | 'line'>> = (
  draft,
  { rule, file, line },
) => {
  const text = draft.project.isEditable(file) ? draft.text(file) : undefined;
  if (text === undefined) throw new Refusal(`${file} is not one of the cluster’s own files.`, { file, line });
  const silenced = line <= text.split('\n').length ? withSilencer(text, line, rule) : undefined;
  if (silenced === undefined) throw new Refusal('A comment cannot stand on this line.', { file, line });
  draft.write(file, silenced);
  return `Silence ${rule}`;
};

const fixedFirst = rules.flatMap(({ id, isFixedFirst }) => (isFixedFirst ? id : []));

/** Applies fixes together, or leaves the draft as it is and returns false. */
function tryFixes(draft: Draft, fixes: readonly Fix[]): boolean {
  const applyAll: Change<undefined> = (trial) => {
    for (const fix of fixes) fix.apply(trial);
    return '';
  };
  const outcome = applyChange(draft.project, applyAll, undefined);
  if (!outcome.ok) return false;
  for (const [file, text] of outcome.edits) {
    if (text === null) draft.delete(file);
    else draft.write(file, text);
  }
  for (const { message, place } of outcome.notes) draft.note(message, place);
  return true;
}

/**
 * Applies the fixes of the chosen findings, a rule at a time, since one fix may end or reveal other
 * findings. Returns the findings that were fixed.
 */
export function fixAll(draft: Draft, isChosen: (finding: Finding) => boolean): Finding[] {
  const tried = new Set<string>();
  const fixed: Finding[] = [];
  for (;;) {
    const { findings, fixes } = findingsAndFixes(draft.project);
    const open = findings.filter(
      (finding) => fixes.has(finding.id) && !tried.has(finding.id) && isChosen(finding),
    );
    const rule = (open.find((finding) => fixedFirst.includes(finding.rule)) ?? open[0])?.rule;
    if (rule === undefined) return fixed;
    const batch = open.filter((finding) => finding.rule === rule);
    const fixesOf = (some: Finding[]): Fix[] => some.flatMap(({ id }) => fixes.get(id) ?? []);
    for (const { id } of batch) tried.add(id);
    fixed.push(
      ...(tryFixes(draft, fixesOf(batch))
        ? batch
        : batch.filter((finding) => tryFixes(draft, fixesOf([finding])))),
    );
  }
}

export const applySafeFixes: Change<undefined> = (draft) => {
  if (!checkProject(draft.project).some((finding) => finding.isFixSafe))
    throw new Refusal('No problem has a safe fix.');
  const { length } = fixAll(draft, (finding) => finding.isFixSafe === true);
  return length === 1 ? 'Fix 1 problem' : `Fix ${length} problems`;
};
