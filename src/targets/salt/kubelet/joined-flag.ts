import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import { resolveRaw } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { type FieldValue, typedText } from '../../../spec/input';
import { controlNodes, roleKey, type Row, settingOf } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { isTruthy } from '../../../yaml/python';
import type { Value } from '../../../yaml/value';
import { controlsIn, KubeletKey } from '../nodes/kubelet-key';
import { controlTaint } from '../render/kubelet/flag';

/** Items such as `cpu=1`, each by what tells it from the others. */
type Items = ReadonlyMap<string, string>;

export const unschedulable = roleKey('control', 'kubernetes:master:unschedulable');
export const taintsFlag = 'register-with-taints';
/** Telling what a narrower scope has takes resolving one of its nodes. */
const mostCompared = 10;

const nameOf = (item: string): string => item.replace(/[=<][^:]*/, '');
const itemsOf = (texts: readonly string[]): Items => new Map(texts.map((item) => [nameOf(item), item]));
const areSame = (a: Items, b: Items): boolean =>
  a.size === b.size && [...a].every(([name, item]) => b.get(name) === item);

const namesIn = (a: Items, b: Items): Set<string> => new Set([...a.keys(), ...b.keys()]);

const isSameField = (a: FieldValue, b: FieldValue): boolean => JSON.stringify(a) === JSON.stringify(b);

function withItem(items: Items, name: string, item: string | undefined): Items {
  const changed = new Map(items);
  if (item === undefined) changed.delete(name);
  else changed.set(name, item);
  return changed;
}

/**
 * A flag that joins items with commas. To reclass it is one text, so a narrower scope repeats the items that it
 * inherits, and a change to those is carried down to it here.
 */
export class JoinedFlag {
  private readonly name: string;
  private readonly key: KubeletKey;
  /** The kubelet drops all of these as soon as it is given the flag, so they are written with it. */
  private readonly defaults: Items;

  constructor(private readonly row: Row) {
    this.name = String(row.path.at(-1));
    this.key = KubeletKey.flag(this.name);
    this.defaults = itemsOf(
      Object.entries(row.parts ?? {}).flatMap(([start, part]) =>
        part.default ? `${start}${part.default}` : [],
      ),
    );
  }

  /** A field for each of the row's parts, or else one for the list of items. */
  fields(project: Project, scope: Scope): FormSetting[] {
    const { row, defaults } = this;
    if (!row.parts) {
      const listed = (items: Items): string[] => [...items.values()].filter((item) => item !== controlTaint);
      return [this.field(project, scope, row, listed, (_, value) => itemsOf(value as string[]))];
    }
    return Object.entries(row.parts).map(([start, part]) => {
      const name = nameOf(start);
      const field = this.field(
        project,
        scope,
        { label: name, ...part, path: [`${this.name}:${name}`] },
        (items) => items.get(name)?.slice(start.length) ?? '',
        (items, value) => withItem(items, name, value ? start + typedText(value) : defaults.get(name)),
      );
      const isSet = this.key.read(project, scope).value !== undefined;
      return isSet
        ? { ...field, placeholder: 'none' }
        : { ...field, placeholder: field.placeholder ?? 'none', read: () => '' };
    });
  }

  /** Adds the items of a text, as if each had been typed in its field. */
  add(draft: Draft, scope: Scope, text: string): void {
    this.change(draft, scope, (items) => new Map([...items, ...this.split(text)]));
  }

  /** Those that a scope has beyond what it inherits. */
  ownItems(project: Project, scope: Scope): string[] {
    const inherited = this.inherited(project, scope);
    return [...this.split(this.key.read(project, scope).value)].flatMap(([name, item]) =>
      item === controlTaint || inherited.get(name) === item ? [] : item,
    );
  }

  setOwnItems(draft: Draft, scope: Scope, items: readonly string[]): void {
    const inherited = this.inherited(draft.project, scope);
    this.change(draft, scope, () => new Map([...inherited, ...itemsOf(items)]));
  }

  change(draft: Draft, scope: Scope, edit: (items: Items) => Items): void {
    const before = draft.project;
    this.put(draft, scope, edit(this.split(this.key.read(before, scope).value)));
    this.carryToControls(draft, scope);
    for (const inner of this.narrowerScopes(before, scope)) this.carryDown(draft, before, inner);
  }

  /** Gives a scope what has changed since `before` in the items that it inherits. */
  carryDown(draft: Draft, before: Project, scope: Scope): void {
    const [was, now] = [this.inherited(before, scope), this.inherited(draft.project, scope)];
    let items = this.split(this.key.read(before, scope).value);
    for (const name of namesIn(was, now)) {
      if (items.get(name) === was.get(name)) items = withItem(items, name, now.get(name));
    }
    this.put(draft, scope, items);
    this.carryToControls(draft, scope);
  }

  /** A rack's text repeats the items of compute nodes. Its control nodes keep their role's, and get what it changes. */
  private carryToControls(draft: Draft, scope: Scope): void {
    if (scope.kind !== 'rack') return;
    const { project } = draft;
    const { value, inherited, isOverride } = this.key.read(project, scope);
    const [was, now] = [this.split(inherited), this.split(value)];
    const controls = controlsIn(scope.rack);
    const { raw } = this.key.read(project, controlNodes);
    const pillar = this.key.read(project, controls).shown?.on.node.parameters;
    let items = this.split(raw === undefined || !pillar ? raw : resolveRaw(pillar, raw));
    for (const name of namesIn(was, now)) {
      if (now.get(name) !== was.get(name)) items = withItem(items, name, now.get(name));
    }
    if (isOverride) this.put(draft, controls, items);
    else this.key.reset(draft, controls);
  }

  private field(
    project: Project,
    scope: Scope,
    row: Row,
    valueIn: (items: Items) => FieldValue,
    withValue: (items: Items, value: FieldValue) => Items,
  ): FormSetting {
    const { keys, amend } = this.key.field(project, scope);
    const valueFor = (each: Scope): FieldValue => valueIn(this.split(this.key.read(project, each).value));
    const [value, inherited] = [valueFor(scope), valueIn(this.inherited(project, scope))];
    const write = (draft: Draft, wanted: FieldValue): void =>
      this.change(draft, scope, (items) => withValue(items, wanted));
    return {
      ...settingOf(row, keys),
      read: () => value,
      write: (draft, _, wanted) => write(draft, wanted),
      reset: (draft) =>
        this.change(draft, scope, (items) => {
          const all = this.inherited(project, scope);
          const name = String(row.path[0]).split(':')[1];
          return name ? withItem(items, name, all.get(name)) : all;
        }),
      amend(view) {
        const { overrides = [], paths } = amend(view);
        const differs = (each: Scope): boolean =>
          overrides.length > mostCompared || !isSameField(valueFor(each), value);
        return {
          paths,
          isOverride: view.isOverride && !isSameField(value, inherited),
          overrides: overrides.filter((each) => differs(each.scope)),
        };
      },
    };
  }

  private split(value: Value | undefined): Items {
    return value === undefined ? this.defaults : itemsOf(displayText(value).split(',').filter(Boolean));
  }

  private inherited(project: Project, scope: Scope): Items {
    return this.split(this.key.read(project, scope).inherited);
  }

  /** Wider ones first. Where the taints reach control nodes, these have their own taint to keep. */
  private narrowerScopes(project: Project, scope: Scope): Scope[] {
    const model = ScopedModel.of(project, scope);
    const scopes = this.key.overriders(project, scope).map((each) => each.scope);
    const reachesControl = [...model.representatives, ...model.includers].some(
      ({ role }) => role === 'control',
    );
    if (this.name !== taintsFlag || scope.kind === 'node' || !reachesControl) return scopes;
    const nodes = readField(project, controlNodes, [unschedulable]).overriders.map((each) => each.scope);
    const all = [scope, controlNodes, ...scopes, ...nodes].filter(
      (each) => scope.kind !== 'rack' || each !== controlNodes,
    );
    return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()].slice(1);
  }

  private put(draft: Draft, scope: Scope, wanted: Items): void {
    const { project } = draft;
    const { value, raw, inherited, shown } = this.key.read(project, scope);
    let items = wanted;
    // The flag replaces the formula's own, which keeps pods off control nodes.
    const control =
      this.name === taintsFlag && scope.kind !== 'cluster' && readField(project, scope, [unschedulable]);
    if (control && control.shown) {
      items = withItem(items, nameOf(controlTaint), undefined);
      const hasFlag = items.size > 0 || inherited !== undefined;
      if (hasFlag && isTruthy(control.value ?? true)) items = itemsOf([controlTaint, ...items.values()]);
    }
    if (!shown || areSame(items, this.split(value))) return;
    if (areSame(items, this.split(inherited))) return this.key.set(draft, scope, inherited);
    // An item that stays keeps its `${…}`.
    const written = displayText(raw).split(',');
    const texts = [...items.values()].map(
      (item) =>
        written.find((each) => resolveRaw(shown.on.node.parameters, each) === item) ?? escapeReferences(item),
    );
    this.key.set(draft, scope, texts.join(',') || undefined);
  }
}
