import type { Project } from '../../project/project';

const byProject = new WeakMap<Project, Set<string>>();

/** Every `_param` that some file refers to. Found by pattern, since most files are never parsed. */
export function referencedParameters(project: Project): ReadonlySet<string> {
  let names = byProject.get(project);
  if (names) return names;
  byProject.set(project, (names = new Set()));
  for (const text of project.inventory.files.values()) {
    for (const [, name = ''] of text.matchAll(/\{_param:([\w.-]+)/g)) names.add(name);
  }
  return names;
}
