import { isList, isMapping, type Mapping, type Path, type Scalar, type Value } from '../value';
import { type RemoveEdit, type RenameEdit, type SetEdit, type YamlEdit, YamlEditError } from './yaml-edit';

/** A mapping that edits have touched, with what its value alone cannot say about its text. */
export class EditedMapping extends Map<Scalar, Value> {
  /** The key in the text, by the key that it becomes. */
  readonly formerKeys = new Map<Scalar, Scalar>();
  readonly comments = new Map<Scalar, string>();
  readonly predecessors = new Map<Scalar, Scalar>();
  readonly removedWithComment = new Set<Scalar>();
}

class EditedList extends Array<Value> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

type Container = EditedMapping | EditedList;

/** The value that the edits ask for. Whatever they leave alone stays the same object. */
export function editValue(value: Value, edits: readonly YamlEdit[]): Value {
  // With the document in a list of one, the root is replaced like any other value.
  const holder = editable([value], 0, []);
  for (const edit of edits) {
    if ('set' in edit) set(holder, edit);
    else if ('remove' in edit) remove(holder, edit);
    else if ('rename' in edit) rename(holder, edit);
    else {
      const list = open(holder, [0, ...edit.append, 0]).at(-1);
      if (!(list instanceof EditedList)) throw new YamlEditError(`${edit.append.join(':')} is not a list.`);
      list.splice(edit.index ?? list.length, 0, edit.value);
    }
  }
  return childOf(holder, 0) ?? null;
}

function editable(value: Value | undefined, step: string | number, path: Path): Container {
  if (value instanceof EditedMapping || value instanceof EditedList) return value;
  if (isMapping(value)) return new EditedMapping(value);
  if (isList(value)) return EditedList.from(value);
  if (value === undefined || value === null) {
    return typeof step === 'number' ? new EditedList() : new EditedMapping();
  }
  throw new YamlEditError(`${path.join(':') || 'The file'} holds a single value, so it cannot hold ${step}.`);
}

/** A path spells every key as text, while YAML reads `10:` as a number. */
function keyIn(mapping: Mapping, step: string | number): Scalar {
  return !mapping.has(step) && /^\d+$/.test(String(step)) && mapping.has(Number(step)) ? Number(step) : step;
}

function childOf(parent: Value | undefined, step: string | number): Value | undefined {
  if (isMapping(parent)) return parent.get(keyIn(parent, step));
  return isList(parent) && typeof step === 'number' ? parent[step] : undefined;
}

function put(parent: Container, path: Path, value: Value): void {
  const step = path.at(-1) ?? 0;
  if (parent instanceof EditedMapping) parent.set(keyIn(parent, step), value);
  else if (typeof step === 'number' && step >= 0 && step <= parent.length) parent[step] = value;
  else throw new YamlEditError(`${path.slice(1, -1).join(':')} is a list with no item ${step}.`);
}

/** The containers along a path, made editable: the nth holds the path's nth step. */
function open(holder: Container, path: Path): Container[] {
  const chain = [holder];
  let parent = holder;
  for (let depth = 1; depth < path.length; depth++) {
    const child = editable(childOf(parent, path[depth - 1] ?? 0), path[depth] ?? 0, path.slice(1, depth));
    put(parent, path.slice(0, depth), child);
    chain.push(child);
    parent = child;
  }
  return chain;
}

function exists(holder: Container, path: Path): boolean {
  return path.reduce<Value | undefined>(childOf, holder) !== undefined;
}

function set(holder: Container, edit: SetEdit): void {
  const path = [0, ...edit.set];
  const parent = open(holder, path).at(-1) ?? holder;
  const key = path.at(-1) ?? 0;
  if (parent instanceof EditedMapping && childOf(parent, key) === undefined) {
    if (edit.comment !== undefined) parent.comments.set(key, edit.comment);
    if (edit.after !== undefined && parent.has(edit.after)) parent.predecessors.set(key, edit.after);
  }
  put(parent, path, edit.value);
}

function remove(holder: Container, edit: RemoveEdit): void {
  const path = [0, ...edit.remove];
  if (!exists(holder, path)) return;
  for (const [depth, parent] of [...open(holder, path).entries()].reverse()) {
    const step = path[depth] ?? 0;
    if (parent instanceof EditedMapping) {
      const key = keyIn(parent, step);
      if (edit.withComment) parent.removedWithComment.add(parent.formerKeys.get(key) ?? key);
      parent.delete(key);
      parent.formerKeys.delete(key);
      if (parent.size > 0) return;
    } else {
      parent.splice(Number(step), 1);
      if (parent.length > 0) return;
    }
  }
}

function rename(holder: Container, { rename: keyPath, to }: RenameEdit): void {
  const path = [0, ...keyPath];
  const parent = exists(holder, path) ? open(holder, path).at(-1) : undefined;
  if (!(parent instanceof EditedMapping)) throw new YamlEditError(`There is no key ${keyPath.join(':')}.`);
  const from = keyIn(parent, path.at(-1) ?? 0);
  if (from === to) return;
  if (parent.has(to)) throw new YamlEditError(`${[...keyPath.slice(0, -1), to].join(':')} exists already.`);
  parent.set(to, parent.get(from) ?? null).delete(from);
  parent.formerKeys.set(to, parent.formerKeys.get(from) ?? from).delete(from);
}
