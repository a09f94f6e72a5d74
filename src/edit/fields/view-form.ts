import type { Project } from '../../project/project';
import type { ClusterNode, Scope } from '../../spec/cluster-node';
import { keyAt } from '../../spec/describe-key';
import { isReference } from '../../spec/input';
import { positionAt } from '../../yaml/locate';
import { sameValue } from '../../yaml/python';
import { isList, isMapping } from '../../yaml/value';
import type { Note } from '../outcome';
import { displayText, fieldOptionsOf, fieldValueOf } from './field-value';
import { type Action, type Form, type FormSetting, type Section, sectionsIn } from './form';
import type { ActionView, FieldView, FormView, SectionView } from './form-view';
import { layersAt, live, mergedIn, placeOfLayer, referenceTo } from './layers';
import { FieldReading, roleNames, valueAt } from './read-field';
import { inheritedLayers } from './reset-field';
import { ScopedModel } from './scoped-model';

interface ScopeChoices {
  readonly racks: readonly string[];
  readonly groups: readonly string[];
  /** The scope's node, or the one to start with when the user narrows the scope to one. */
  readonly node: ClusterNode | undefined;
}

export function scopeChoices(project: Project, args: { scope: Scope; previewed?: string }): ScopeChoices {
  const { scope, previewed } = args;
  const name = scope.kind === 'node' ? scope.node : previewed;
  const named = name === undefined ? undefined : project.findNode(name);
  const fallback = scope.kind === 'node' ? undefined : (project.sampleNode(scope) ?? project.nodes[0]);
  return { racks: project.racks, groups: project.groups, node: named ?? fallback };
}

export function viewForm(project: Project, { form, scope }: { form: Form; scope: Scope }): FormView {
  const model = ScopedModel.of(project, scope);
  const { representatives, includers } = model;
  const roleFile = scope.kind === 'role' && includers.length > 0 ? project.roleFile(scope.role) : undefined;
  const message = `In this model ${roleNames(includers)} include this role's class, so they get these settings too, unless they override them.`;
  return {
    scope,
    sections: representatives.length > 0 ? viewSections(model, sectionsIn(form, project, scope)) : [],
    nodes: representatives.map(({ name }) => name),
    broken: [...new Set(representatives.flatMap(({ mergeOrder }) => mergeOrder))].flatMap((file) => {
      const { text, errors } = project.documentOf(file);
      return errors.slice(0, 1).map(({ start }) => ({ file, line: positionAt(text, start).line }));
    }),
    caveat: roleFile === undefined ? undefined : { message, place: { file: roleFile, line: 1 } },
  };
}

function viewSections(model: ScopedModel, sections: readonly Section[]): SectionView[] {
  return sections.flatMap(({ id, title, description, settings, actions = [], parts = [] }) => {
    const fields = settings.flatMap((setting) => viewField(model, setting) ?? []);
    if (settings.length > 0 && fields.length === 0) return [];
    return {
      id,
      title,
      description,
      fields,
      actions: actions.map(viewAction),
      parts: viewSections(model, parts),
    };
  });
}

function viewAction({ id, label, icon, confirm, questions }: Action): ActionView {
  return { id, label, icon, confirm, questions };
}

/** Undefined where no node of the scope has the setting. */
function viewField(model: ScopedModel, setting: FormSetting): FieldView | undefined {
  const { project, scope } = model;
  const { id, label, input, unit, optional, deliberate, action } = setting;
  const reading = new FieldReading(model, setting.keys, fieldOptionsOf(setting));
  const { keys } = reading;
  if (setting.keys.length > 0 && keys.length === 0) return undefined;
  const value = setting.read ? setting.read(project, scope) : fieldValueOf(setting, reading);
  const described = setting.keys[0] && keyAt(project.target.keys, setting.keys[0].path);
  const isSecret = input.kind === 'text' && input.secret;
  const isPerNode = scope.kind !== 'node' && isReference(value) && value.reference.endsWith('_address');
  // Each role may have its own line for the value.
  const ownLines = keys
    .flatMap((key) => live(key.layers).slice(-1))
    .filter((layer) => model.ownsLayer(layer));
  const layers = [
    ...new Map(
      [...reading.layers, ...ownLines].map((each) => [`${each.file} ${each.sourcePath.join()}`, each]),
    ).values(),
  ];
  const files = layers.length > 0 ? layers.map(({ file }) => file) : keys.flatMap(({ on }) => on.mergeOrder);
  // Where a key is required and only this scope gives it, it is no override but a definition.
  const mayGo =
    optional ||
    input.kind === 'pairs' ||
    (setting.fallback ?? described?.default) !== undefined ||
    keys.some((key) => inheritedLayers(model, key).some(({ raw }) => raw !== undefined));
  const view: FieldView = {
    id,
    label,
    input,
    unit,
    optional,
    deliberate,
    help: setting.help ?? described?.help,
    placeholder: setting.placeholder ?? described?.default?.toString(),
    value,
    resolved: isReference(value) ? displayText(reading.value) : undefined,
    shownFor: isPerNode ? project.findNode(keys[0]?.on.name ?? '')?.hostname : undefined,
    raw: isSecret ? undefined : rawToShow(reading),
    origins: layers.map((layer) => placeOfLayer(project, layer)),
    isInherited: layers.length > 0 && !layers.some((layer) => model.owns(mergedIn(layer))),
    isOverride: mayGo && reading.isOverride && !isNeededElsewhere(reading),
    isApproximate: files.some((file) => project.isStandIn(file)),
    overrides: reading.overriders,
    differences: setting.read || isSecret || isReference(value) ? [] : differencesIn(reading),
    paths: [...new Set(keys.flatMap(({ via, path }) => [...via, path].map((each) => each.join(':'))))],
    action: action && viewAction(action),
  };
  return { ...view, ...setting.amend?.(view) };
}

/** The references in a value, or the parameter through which it was reached. */
function rawToShow({ raw, keys: [key] }: FieldReading): string | undefined {
  const parts = isList(raw) ? raw : isMapping(raw) ? [...raw.values()] : [raw];
  const references = parts.filter(
    (part): part is string => typeof part === 'string' && /(?<!\\)\$\{/.test(part),
  );
  if (references.length > 0) return references.join(', ');
  return key?.via.length ? referenceTo(key.path.join(':')) : undefined;
}

function differencesIn({ model, keys, value }: FieldReading): Note[] {
  const agreeing = keys.filter((key) => sameValue(valueAt(key), value)).map(({ path }) => path.join(':'));
  return keys.flatMap((key, index) => {
    const name = key.path.join(':');
    if (agreeing.includes(name) || keys[index - 1]?.path.join(':') === name) return [];
    const [other, top] = [valueAt(key), key.layers.at(-1)];
    const state = other === undefined ? 'is not set' : `is ${displayText(other)}`;
    const message = `On ${roleNames([key.on])}, ${name} ${state}. A change here sets it too.`;
    return { message, place: top && placeOfLayer(model.project, top) };
  });
}

/** Whether another role refers to the parameter and has no value for it but the scope's, so that it must stay. */
function isNeededElsewhere({ model: { project, scope }, keys }: FieldReading): boolean {
  if (scope.kind !== 'cluster' && scope.kind !== 'role') return false;
  const { representatives } = ScopedModel.of(project, { kind: 'cluster' });
  const others = representatives.filter((other) => !keys.some(({ on }) => on === other));
  return keys.some(
    ({ path, layers }) =>
      path[0] === '_param' &&
      others.some((other) => {
        const theirs = layersAt(other, path);
        return (
          theirs.length > 0 &&
          theirs.every(({ file }) => file === layers.at(-1)?.file) &&
          other.mergeOrder.some((file) =>
            project.inventory.files.get(file)?.includes(referenceTo(path.join(':'))),
          )
        );
      }),
  );
}
