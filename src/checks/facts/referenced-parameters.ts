import { onceEach } from '../../project/once-each';
import type { Project } from '../../project/project';

/** Every `_param` that some file refers to. Found by pattern, since most files are never parsed. */
export const referencedParameters = onceEach((project: Project): ReadonlySet<string> => {
  const names = new Set<string>();
  for (const text of project.inventory.files.values()) {
    for (const [, name = ''] of text.matchAll(/\{_param:([\w.-]+)/g)) names.add(name);
  }
  return names;
});
