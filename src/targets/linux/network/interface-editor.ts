import type { Draft } from '../../../edit/draft';
import { resolveRaw } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Interface } from '../../../spec/interface';
import { entriesOf, textOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig, isMapping, type Mapping, type Value } from '../../../yaml/value';
import { readInterface } from '../read-interfaces';
import { followDevices } from './follow-devices';
import { inPlace, interfaceKeys, pillarOf, scopesIn } from './host-interface';
import { dropNeedlessOverride, type Wiring, wiringsOf } from './wirings';

/** A scope's interfaces by key, with references as they are written. */
function entriesIn(project: Project, outer: Scope): Map<string, Map<string, Value>> {
  // The whole cluster's own classes may hold only a part of what its roles have in common.
  const [scope = outer] = scopesIn(project, outer);
  const rawAt = (...path: string[]): [string, Value][] =>
    entriesOf(readField(project, scope, interfaceKeys(scope, ...path), inPlace).raw);
  return new Map(rawAt().map(([key]) => [key, new Map(rawAt(key))]));
}

/** A scope's interfaces as plain data, which an edit changes freely. Saving writes what then differs. */
export class InterfaceEditor {
  readonly entries: Map<string, Map<string, Value>>;
  readonly pillar: Mapping;
  /** What the user must agree to. */
  readonly losses: string[] = [];

  /** `shown` are the interfaces whose names the user chose from, where those were another scope's. */
  constructor(
    readonly project: Project,
    readonly scope: Scope,
    private readonly shown: readonly Interface[] = [],
  ) {
    const pillar = pillarOf(project, scope);
    this.pillar = isMapping(pillar) ? pillar : new Map();
    this.entries = entriesIn(project, scope);
  }

  get all(): Interface[] {
    return [...this.entries].map(([key, raw]) => readInterface([key, resolveRaw(this.pillar, raw)]));
  }

  named(name: string): Interface | undefined {
    const key = this.shown.find((each) => each.name === name)?.key;
    return this.all.find((each) => each.key === key) ?? this.all.find((each) => each.name === name);
  }

  raw({ key }: Interface, field: string): Value | undefined {
    return this.entries.get(key)?.get(field);
  }

  /** The device's name as other entries should spell it, which may be a reference. */
  rawName(each: Interface): string {
    return textOf(this.raw(each, 'name')) ?? each.key;
  }

  /** An undefined value takes its key away. */
  set({ key }: Interface, fields: Readonly<Record<string, Value | undefined>>): void {
    for (const [field, value] of Object.entries(fields)) {
      if (value === undefined) this.entries.get(key)?.delete(field);
      else this.entries.get(key)?.set(field, value);
    }
  }

  save(draft: Draft): void {
    const { scope, entries } = this;
    const present = entriesIn(draft.project, scope);
    if (sameValue(present, entries)) return;
    const write = (path: string[], old: Value | undefined, wanted: Value | undefined): void => {
      if (sameValue(old, wanted)) return;
      if (wanted === undefined) return unsetField(draft, scope, interfaceKeys(scope, ...path));
      if (!isMapping(old) || !isMapping(wanted))
        return writeField(draft, scope, interfaceKeys(scope, ...path), wanted, inPlace);
      for (const key of new Set([...wanted.keys(), ...old.keys()].map(String)))
        write([...path, key], dig(old, key), dig(wanted, key));
    };
    write([], present, entries);
    const changed = [...entries.keys()].filter((key) => !sameValue(present.get(key), entries.get(key)));
    for (const path of [...changed.map((key) => [key]), []])
      dropNeedlessOverride(draft, scope, interfaceKeys(scope, ...path), inPlace);
  }
}

export type InterfaceEdit = (editor: InterfaceEditor) => void;

/** Makes one edit on each wiring, as that was in `before`. What only some lose is asked in their name. */
export function editWirings(
  draft: Draft,
  before: Project,
  wirings: readonly Wiring[],
  edit: InterfaceEdit,
  shown?: readonly Interface[],
): void {
  for (const { scope, who } of wirings) {
    const editor = new InterfaceEditor(before, scope, shown);
    try {
      edit(editor);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`On ${who}: ${error.message}`, error.place) : error;
    }
    editor.save(draft);
    for (const loss of editor.losses)
      if (!draft.notes.some(({ message }) => message === loss)) draft.ask(`On ${who}: ${loss}`);
  }
}

/**
 * Edits the interfaces of a scope, and has the keys that name a device follow. With `restacks` the
 * edit is also made for those that inherit from the scope, so that their overrides move along.
 */
export function editInterfaces(draft: Draft, scope: Scope, edit: InterfaceEdit, restacks = false): void {
  const before = draft.project;
  const editor = new InterfaceEditor(before, scope);
  const shown = editor.all;
  edit(editor);
  editor.save(draft);
  for (const loss of editor.losses) draft.ask(loss);
  const roles = scopesIn(before, scope).map((each) => JSON.stringify(each));
  const heirs = (restacks && scope.kind !== 'node' ? wiringsOf(before) : []).filter(
    (each) =>
      JSON.stringify(each.scope) !== JSON.stringify(scope) &&
      (roles.includes(JSON.stringify(each.scope)) ||
        !sameValue(entriesIn(before, each.scope), entriesIn(draft.project, each.scope))),
  );
  editWirings(draft, before, heirs, edit, shown);
  followDevices(draft, before);
}
