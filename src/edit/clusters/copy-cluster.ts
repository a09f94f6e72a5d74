// What renaming and cloning a cluster have in common.
import { clusterFolder } from '../../project/class-names';
import { isYamlPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { Draft } from '../draft';
import { carry, placeUnder } from '../files/carry';
import { checkNewPaths, heldPaths } from '../files/file-changes';
import { clusterNameProblem } from '../names';
import { nodeFileEdits, syncNodeFiles } from '../nodes/sync-node-files';
import { Refusal, refuseIf } from '../outcome';
import { definitionOf, placeOf, requireCluster } from '../sources';

export const overridesFile = 'classes/cluster/overrides.yml';

function requireFreeName(project: Project, name: string): void {
  const isTaken = project.clusters.includes(name) || project.inventory.classFile(`cluster.${name}`);
  refuseIf(isTaken ? `There is a cluster named ${name} already.` : clusterNameProblem(name));
}

/** Text rather than values, so that classes which are commented out follow too. */
export function renameClasses(text: string, from: string, to: string): string {
  return text.replace(
    new RegExp(`(?<![\\w.-])(?<!: +)cluster\\.${from.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g'),
    `cluster.${to}`,
  );
}

/** Puts the cluster's folder under another name, and returns where each of its text files went. */
export function copyFolder(
  draft: Draft,
  name: string,
  rewrite: (text: string) => string,
  how: 'move' | 'copy',
): Map<string, string> {
  const { before: project } = draft;
  requireFreeName(project, name);
  const newPlace = placeUnder(clusterFolder(requireCluster(project)), clusterFolder(name));
  checkNewPaths(
    draft,
    heldPaths(project.model).flatMap((path) => newPlace(path) ?? []),
  );
  carry(draft, newPlace, how);
  const copies = new Map<string, string>();
  for (const [file, text] of project.model.files) {
    const copy = newPlace(file);
    if (copy === undefined) continue;
    draft.write(copy, isYamlPath(file) ? rewrite(text) : text);
    copies.set(file, copy);
  }
  return copies;
}

/** Sets a parameter in the copy of the file that defines it. */
export function setParamInCopy(
  draft: Draft,
  copies: ReadonlyMap<string, string>,
  name: string,
  value: string,
): void {
  const project = draft.before;
  const origin = definitionOf(project, name);
  // A made-up Salt master takes the name from the folder.
  if (!origin || (origin.file === project.master?.file && !project.model.files.has(origin.file))) return;
  const file = copies.get(origin.file);
  if (file === undefined) {
    throw new Refusal(
      `${name} is set outside the cluster’s folder, where other clusters may rely on it. Move it into the folder first.`,
      placeOf(origin),
    );
  }
  draft.edit(file, { set: origin.sourcePath, value });
}

/** Carries into the node files what their declarations make of the new name and domain. */
export function followDeclarations(draft: Draft, copies: ReadonlyMap<string, string>): void {
  const { before, project } = draft;
  for (const node of before.nodes) {
    const [old, now] = [before, project].map((each) => each.declarations.byHostname.get(node.hostname));
    const file = copies.get(node.file);
    // The class lists have been rewritten as text.
    if (old && now && file)
      draft.edit(file, ...nodeFileEdits(draft.text(file) ?? '', { ...old, classes: now.classes }, now));
  }
}

/** Goes on with the cluster under its new name, in a draft of its own so that its node files follow. */
export function changeShownCluster(draft: Draft, change: (shown: Draft) => unknown): void {
  const shown = new Draft(draft.project);
  change(shown);
  syncNodeFiles(shown);
  // Other clusters include the overrides too.
  for (const [file, text] of shown.edits) if (file !== overridesFile) draft.write(file, text);
  draft.notes.push(...shown.notes);
}
