import type { Project } from '../../project/project';
import type { Change, Draft } from '../draft';
import { groupNameProblem } from '../names';
import { Refusal, refuseIf } from '../outcome';
import { ensureGroup, groupFile, replaceOwnClass } from './node-classes';
import { findScopeFile } from './scope-file';
import { moveFile, syncNodeFiles } from './sync-node-files';
import { updateNodes } from './update-nodes';

function requireFreeName(project: Project, name: string): void {
  refuseIf(
    project.groups.includes(name) ? `There is a group named ${name} already.` : groupNameProblem(name),
  );
}

function replaceGroupClass(draft: Draft, name: string, to: string | undefined): void {
  if (!draft.project.groups.includes(name)) throw new Refusal(`There is no group named ${name}.`);
  replaceOwnClass(draft, 'groups', name, to);
}

/** Makes a group, with these compute nodes in it. */
export const addGroup: Change<{ readonly name: string; readonly nodes?: readonly string[] }> = (
  draft,
  { name, nodes = [] },
) => {
  requireFreeName(draft.project, name);
  ensureGroup(draft, name);
  updateNodes(draft, { updates: nodes.map((node) => ({ node, group: name })) });
  return `Add the group ${name}`;
};

export const renameGroup: Change<{ readonly name: string; readonly to: string }> = (draft, { name, to }) => {
  const { project } = draft;
  requireFreeName(project, to);
  replaceGroupClass(draft, name, to);
  moveFile(draft, groupFile(project, name), groupFile(project, to));
  syncNodeFiles(draft);
  return `Rename the group ${name} to ${to}`;
};

/** Removes a group and its settings. Its nodes stay. */
export const removeGroup: Change<{ readonly name: string }> = (draft, { name }) => {
  const file = groupFile(draft.project, name);
  // A node's own class may repeat the group's labels.
  const { project } = draft;
  const own = project
    .nodesIn({ kind: 'group', group: name })
    .filter((node) => findScopeFile(project, { kind: 'node', node: node.name }));
  updateNodes(draft, { updates: own.map((node) => ({ node: node.name, group: null })) });
  replaceGroupClass(draft, name, undefined);
  draft.delete(file);
  syncNodeFiles(draft);
  return `Remove the group ${name}`;
};
