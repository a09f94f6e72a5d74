import { declarationOf } from '../findings/declaration-of';
import { generatedFileOf, printNodeFile } from '../project/node-file';
import type { Project } from '../project/project';
import { rules } from './all-rules';
import { type Checked, inReadingOrder } from './finding-list';

const modelRules = new Set(rules.filter(({ topic }) => topic === 'model').map(({ id }) => id));

/** The project as it will be once the Salt master has written its stale node files again, if it has any. */
export function regenerated(project: Project, { findings }: Checked): Project | undefined {
  const stale = findings.filter(({ rule }) => rule === 'stale-node-file');
  if (stale.length === 0) return undefined;
  const files = new Map(project.model.files);
  for (const listing of stale.flatMap(({ nodes }) => nodes.flatMap((name) => project.findNode(name) ?? []))) {
    const declaration = declarationOf(project, listing);
    if (!declaration) continue;
    files.delete(listing.file);
    files.set(generatedFileOf(declaration), printNodeFile(declaration));
  }
  return project.reopen({ ...project.model, files });
}

/**
 * A mistake in a declaration shows only after regeneration, and much that seems wrong before it is only
 * the staleness. So of the findings before, we keep those about the files as they stand.
 */
export function combine(project: Project, now: Checked, later: Project, then: Checked): Checked {
  const isRewritten = (file: string): boolean =>
    project.model.files.get(file) !== later.model.files.get(file);
  const kept = now.findings.filter(({ rule, file }) => modelRules.has(rule) || isRewritten(file));
  const ids = new Set(kept.map(({ id }) => id));
  const added = then.findings.filter(({ id, file }) => !ids.has(id) && !isRewritten(file));
  return {
    findings: [...kept, ...added].sort(inReadingOrder),
    fixes: new Map([...then.fixes, ...[...now.fixes].filter(([id]) => ids.has(id))]),
  };
}
