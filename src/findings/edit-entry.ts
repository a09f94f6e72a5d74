import type { YamlEdit } from '../yaml/editing/yaml-edit';
import { locate } from '../yaml/locate';
import { parseYaml } from '../yaml/parse';
import { pythonStr } from '../yaml/python';
import { dig, isList, type Path, type Value } from '../yaml/value';
import type { Fix, RuleProblem } from './rule';
import { keySetBy } from './source-scalars';
import { keyName } from './wording';

type FixMaker = NonNullable<RuleProblem['fix']>;

export function editFix(label: string, file: string, ...edits: YamlEdit[]): Fix {
  return { label, apply: (draft) => draft.edit(file, ...edits) };
}

/** Replaces a value, provided that the line holds that very value and not a reference or a part. */
export function changeValue(old: Value, value: Value, label = `Change it to ${pythonStr(value)}`): FixMaker {
  return ({ file, sourcePath, raw }) =>
    sourcePath && raw === old ? editFix(label, file, { set: sourcePath, value }) : undefined;
}

/**
 * Replaces a value by another spelling of the same. That is safe where the line is the key's own and no
 * other file sets it: a parameter may feed other keys too, and lists add up across classes.
 */
export function respell(path: Path, old: Value, value: Value, label?: string): FixMaker {
  return (site, project) => {
    const fix = changeValue(old, value, label)(site, project);
    if (!fix || keySetBy(site.sourcePath ?? [])?.join() !== path.join()) return fix;
    const setsList = ([file, text]: [string, string]): boolean =>
      file !== site.file &&
      text.includes(`${path.at(-1)}:`) &&
      dig(parseYaml(text).value, 'parameters', ...path) !== undefined;
    return { ...fix, isSafe: !(isList(value) && [...project.inventory.files].some(setsList)) };
  };
}

/** Renames a key, unless its mapping holds the new name already. */
export function renameKey(name: string): FixMaker {
  return ({ file, sourcePath }, project): Fix | undefined => {
    if (!sourcePath) return undefined;
    const old = String(sourcePath.at(-1));
    const to = `${/^[~=]/.exec(old)?.[0] ?? ''}${name}`;
    if (locate(parseYaml(project.model.files.get(file) ?? ''), [...sourcePath.slice(0, -1), to]))
      return undefined;
    return editFix(`Rename ${old} to ${to}`, file, { rename: sourcePath, to });
  };
}

export function removeKey(name: string): FixMaker {
  return ({ file, sourcePath }) =>
    sourcePath?.at(-1) === name ? editFix(`Remove ${name}`, file, { remove: sourcePath }) : undefined;
}

/** Moves an entry within its file, from the pillar path `from` to `to`, if nothing stands there. */
export function moveKey(from: Path, to: Path): FixMaker {
  return ({ file, sourcePath, raw }, project) => {
    const target = ['parameters', ...to];
    const isFree = dig(parseYaml(project.model.files.get(file) ?? '').value, ...target) === undefined;
    if (!sourcePath || raw === undefined || !isFree || sourcePath.slice(1).join() !== from.join())
      return undefined;
    return editFix(
      `Move it to ${keyName(to.slice(1))}`,
      file,
      { set: target, value: raw },
      { remove: sourcePath },
    );
  };
}

/** Replaces a piece of text on the finding's line, where it stands as a whole name. */
export function replaceOnLine(old: string, text: string, label = `Change it to ${text}`): FixMaker {
  const pattern = new RegExp(
    `${old.startsWith('.') ? '' : '(?<![\\w.-])'}${old.replace(/[^\w]/g, '\\$&')}(?![\\w.-])`,
    'g',
  );
  const replaced = (source: string, line: number): string =>
    source
      .split('\n')
      .map((each, index) => (index === line - 1 ? each.replace(pattern, () => text) : each))
      .join('\n');
  return ({ file, line }, project) => {
    const source = project.model.files.get(file) ?? '';
    if (replaced(source, line) === source) return undefined;
    return { label, apply: (draft) => draft.write(file, replaced(draft.text(file) ?? '', line)) };
  };
}
