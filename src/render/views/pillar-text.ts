import { isBlock } from '../../yaml/print';
import { pythonStr } from '../../yaml/python';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';

const sorted = new WeakMap<Mapping, Mapping>();

/** With its keys in order, as reclass prints a pillar. */
export function sortKeys(value: Value): Value {
  if (isList(value)) return value.map(sortKeys);
  if (!isMapping(value)) return value;
  let result = sorted.get(value);
  if (!result) {
    const entries = Array.from(value, ([key, item]) => [key, sortKeys(item)] as const);
    result = new Map(entries.sort(([a], [b]) => (pythonStr(a) < pythonStr(b) ? -1 : 1)));
    sorted.set(value, result);
  }
  return result;
}

/** For each line that `printYaml` gives, the path of the innermost key or item on it. */
export function linePaths(value: Value, path: Path = []): Path[] {
  if (!isBlock(value)) return [path];
  if (isList(value)) return value.flatMap((item, index) => linePaths(item, [...path, index]));
  return [...(value as Mapping)].flatMap(([key, item]) => {
    const own = [...path, pythonStr(key)];
    return isBlock(item) ? [own, ...linePaths(item, own)] : [own];
  });
}

function lineCount(value: Value): number {
  if (!isBlock(value)) return 1;
  const counts = isList(value)
    ? value.map(lineCount)
    : Array.from((value as Mapping).values(), entryLineCount);
  return counts.reduce((sum, count) => sum + count);
}

function entryLineCount(item: Value): number {
  return isBlock(item) ? lineCount(item) + 1 : 1;
}

/** The line of a path of keys, or of as much of it as there is. */
export function lineOf(value: Value, [step, ...rest]: Path): number {
  if (step === undefined || !isMapping(value) || !value.has(step)) return 0;
  let line = 1;
  for (const [key, item] of value) {
    if (key === step) return line + lineOf(item, rest);
    line += entryLineCount(item);
  }
  return line;
}
