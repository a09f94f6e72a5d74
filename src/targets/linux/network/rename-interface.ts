import type { Draft } from '../../../edit/draft';
import { referenceIn } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { withoutMark } from '../../../reclass/key-marks';
import type { Scope } from '../../../spec/cluster-node';
import type { Interface } from '../../../spec/interface';
import { textOf } from '../../../yaml/plain';
import { refuseOwned } from './addressing';
import { followDevices, newName } from './follow-devices';
import { inPlace, interfaceKeys, interfacesOf, parentOf, rolesIn } from './host-interface';
import { editWirings, InterfaceEditor } from './interface-editor';
import { relink, requireFreeName } from './stacking';
import { dropNeedlessOverride, wiringsOf } from './wirings';

/** The key itself can change only where no other class adds to the entry. */
function renameKey(draft: Draft, scope: Scope, key: string, name: string): boolean {
  const reading = readField(draft.project, scope, interfaceKeys(scope, key), inPlace);
  const [layer, ...others] = reading.keys.flatMap(({ layers }) => layers);
  if (!layer || others.length > 0 || !reading.model.ownsLayer(layer)) return false;
  const isShared = reading.model.reachedBy(layer.file).length > 1;
  if (isShared || reading.overriders.length > 0) return false;
  const written = String(layer.sourcePath.at(-1));
  draft.edit(layer.file, { rename: layer.sourcePath, to: written.replace(withoutMark(written), name) });
  return true;
}

function writeName(draft: Draft, editor: InterfaceEditor, renamed: Interface, name: string): void {
  const { scope, project } = editor;
  const keys = interfaceKeys(scope, renamed.key, 'name');
  const raw = textOf(editor.raw(renamed, 'name'));
  // In `bond0.${_param:control_vlan}` a new id goes to the parameter, and a new parent leaves it in place.
  const [, parent, id] = /^(.+)\.(\d+)$/.exec(name) ?? [];
  const [, rawId] = /^.+\.(\$\{.+\})$/.exec(raw ?? '') ?? [];
  const idPath = referenceIn(rawId);
  const { model, keys: found } = readField(project, scope, keys, inPlace);
  const isOwn = found.every(({ layers }) => layers.every((layer) => !layer.raw || model.ownsLayer(layer)));
  if (idPath && parent) {
    const lower = editor.named(parent);
    writeField(draft, scope, [{ role: rolesIn(scope), path: idPath }], Number(id));
    writeField(draft, scope, keys, `${lower ? editor.rawName(lower) : parent}.${rawId}`, inPlace);
    dropNeedlessOverride(draft, scope, [{ role: rolesIn(scope), path: idPath }], {});
  } else if (name === renamed.key && isOwn && !referenceIn(raw)) unsetField(draft, scope, keys);
  else if (raw !== undefined || !renameKey(draft, scope, renamed.key, name))
    writeField(draft, scope, keys, name);
  dropNeedlessOverride(draft, scope, keys, {});
}

function rename(draft: Draft, scope: Scope, renamed: Interface, name: string): void {
  const before = draft.project;
  const editor = new InterfaceEditor(before, scope);
  refuseOwned(editor, renamed, 'be renamed');
  requireFreeName(editor, name, renamed.type ?? 'eth', renamed.key);
  writeName(draft, editor, renamed, name);

  const named = draft.project;
  const wirings = wiringsOf(before, named);
  const nameOn = (each: Scope, old: string): string =>
    newName(interfacesOf(before, each), interfacesOf(named, each), old);
  editWirings(draft, named, wirings, (each) => {
    const holders = each.all.filter((other) => other.name === name);
    if (holders.length > 1) throw new Refusal(`There is an interface named ${name} already.`);
    relink(each, (old) => nameOn(each.scope, old));
  });
  for (const { scope: each } of wirings) {
    for (const vlan of interfacesOf(draft.project, each)) {
      const parent = parentOf(vlan);
      if (parent === renamed.name && nameOn(each, parent) === name)
        rename(draft, each, vlan, name + vlan.name.slice(parent.length));
    }
  }
}

/** Gives a device another name, in every entry and key that names it. */
export function renameInterface(draft: Draft, scope: Scope, renamed: Interface, name: string): void {
  const before = draft.project;
  if (name !== renamed.name) rename(draft, scope, renamed, name);
  followDevices(draft, before);
}
