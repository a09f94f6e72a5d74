import { ownerOfClass } from '../../project/class-names';
import type { Project } from '../../project/project';
import { parseYaml } from '../../yaml/parse';
import { pythonStr } from '../../yaml/python';
import { isList } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { groupNameProblem } from '../names';
import { Refusal, refuseIf } from '../outcome';
import { ownSources, walk } from '../sources';
import { ensureGroup, groupFile } from './node-classes';
import { moveFile, syncNodeFiles } from './sync-node-files';
import { updateNodes } from './update-nodes';

function requireFreeName(project: Project, name: string): void {
  refuseIf(
    project.groups.includes(name) ? `There is a group named ${name} already.` : groupNameProblem(name),
  );
}

/** Renames a group's class, or drops it, wherever a list names it: declarations, rules and node files. */
function replaceGroupClass(draft: Draft, name: string, to: string | undefined): void {
  const { project } = draft;
  if (!project.groups.includes(name)) throw new Refusal(`There is no group named ${name}.`);
  const isIt = (item: unknown): boolean => ownerOfClass(String(item), 'groups') === name;
  for (const { file } of ownSources(project)) {
    walk(parseYaml(draft.text(file) ?? '').value, [], (value, path) => {
      if (!isList(value) || !value.some(isIt)) return;
      const items = value.flatMap((item) =>
        !isIt(item) ? [item] : to ? [pythonStr(item).replace(/[^.]+$/, to)] : [],
      );
      draft.edit(file, items.length > 0 ? { set: path, value: items } : { remove: path });
    });
  }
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
  replaceGroupClass(draft, name, undefined);
  draft.delete(file);
  syncNodeFiles(draft);
  return `Remove the group ${name}`;
};
