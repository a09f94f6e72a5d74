import { parseYaml } from '../yaml/parse';
import { dig, isList, type Value } from '../yaml/value';
import { Draft } from './draft';

/** The names that a file lists under `classes`, as they are written. */
export function classesIn(text: string | undefined): readonly Value[] {
  const classes = dig(parseYaml(text ?? '').value, 'classes');
  return isList(classes) ? classes : [];
}

/** Takes these classes out of a file's list. An empty list goes too. */
export function removeClasses(draft: Draft, file: string, names: readonly Value[]): void {
  const classes = classesIn(draft.text(file));
  const others = classes.filter((name) => !names.includes(name));
  if (others.length < classes.length)
    draft.edit(file, others.length > 0 ? { set: ['classes'], value: others } : { remove: ['classes'] });
}
