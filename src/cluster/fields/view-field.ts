import { sameValue } from '../../yaml/python';
import { isList, isMapping, type Value } from '../../yaml/value';
import type { Note } from '../outcome';
import { describeKey } from '../schema/describe-key';
import { displayText, fieldValueOf, followOptionsOf } from './field-value';
import type { ActionView, FieldView } from './form-view';
import { isReference } from './input';
import { live, mergedIn, placeOf } from './layers';
import { includersOverrides, narrowerOverrides, roleName } from './narrower-overrides';
import { referenceTo } from './raw-value';
import { readField, valueOf, type Reading } from './read-field';
import { hasInherited, isNeededElsewhere, overrideIn } from './reset-field';
import type { Action, Setting } from './setting';
import type { Vantage } from './vantage';

export function viewAction({ id, label, icon, confirm, questions }: Action): ActionView {
  return { id, label, icon, confirm, questions };
}

/** The references in a value, or the parameter through which it was reached. */
function rawToShow({ raw, sites }: Reading): string | undefined {
  const parts: readonly (Value | undefined)[] = isList(raw)
    ? raw
    : isMapping(raw)
      ? [...raw.values()]
      : [raw];
  const references = parts.filter((part) => typeof part === 'string' && /(?<!\\)\$\{/.test(part));
  if (references.length > 0) return references.join(', ');
  const parameter = sites[0]?.probes[0]?.trail.slice(1).at(-1);
  return parameter && referenceTo(parameter.join(':'));
}

function differencesIn(vantage: Vantage, { sites, value }: Reading): Note[] {
  return sites.flatMap(({ path, probes }) => {
    const [probe] = probes;
    const other = probe && valueOf(probe);
    if (!probe || probes.some((each) => sameValue(valueOf(each), value))) return [];
    const top = probe.layers.at(-1);
    const state = other === undefined ? 'is not set' : `is ${displayText(other)}`;
    const message = `On ${roleName(probe.sample.role)}, ${path.join(':')} ${state}. A change here sets it too.`;
    return { message, place: top && placeOf(vantage.project, top) };
  });
}

/** Undefined where no node of the scope has the setting. */
export function viewField(vantage: Vantage, setting: Setting): FieldView | undefined {
  const { project, scope } = vantage;
  const { id, label, input, optional, deliberate, targets, action } = setting;
  const reading = readField(project, scope, targets, followOptionsOf(setting));
  const { sites, layers } = reading;
  if (targets.length > 0 && sites.length === 0) return undefined;
  const probes = sites.flatMap((site) => site.probes);
  const value = setting.read ? setting.read(project, scope) : fieldValueOf(setting, reading);
  const key = targets[0] && describeKey(targets[0].path);
  const isSecret = input.kind === 'text' && input.secret;
  // Where a key is required and only this scope gives it, it is no override but a definition.
  const isDispensable =
    optional || input.kind === 'pairs' || (setting.fallback ?? key?.default) !== undefined;
  const mayOverride = isDispensable || probes.some((probe) => hasInherited(vantage, probe));
  const isOwn = layers.some((layer) => vantage.owns(mergedIn(layer)));
  const isPerNode = scope.kind !== 'node' && isReference(value) && value.reference.endsWith('_address');
  // Each role may have its own line for the value.
  const ownLines = probes
    .flatMap((probe) => live(probe.layers).slice(-1))
    .filter((layer) => vantage.ownsLayer(layer));
  return {
    id,
    label,
    input,
    optional,
    deliberate,
    help: setting.help ?? key?.help,
    placeholder: setting.placeholder ?? (key?.default === undefined ? undefined : String(key.default)),
    value,
    resolved: isReference(value) ? displayText(reading.value) : undefined,
    shownFor: isPerNode ? project.findNode(probes[0]?.sample.name ?? '')?.hostname : undefined,
    raw: isSecret ? undefined : rawToShow(reading),
    origins: [
      ...new Map(
        [...layers, ...ownLines].map((layer) => [`${layer.file} ${layer.sourcePath}`, layer]),
      ).values(),
    ].map((layer) => placeOf(project, layer)),
    isInherited: layers.length > 0 && !isOwn,
    isOverride:
      mayOverride &&
      sites.some((site) => site.probes.some((probe) => overrideIn(vantage, site, probe))) &&
      !sites.some((site) => isNeededElsewhere(vantage, site)),
    isApproximate:
      layers.some(({ file }) => project.isStandIn(file)) ||
      (layers.length === 0 &&
        probes.some(({ sample }) => sample.mergeOrder.some((file) => project.isStandIn(file)))),
    overrides: [...includersOverrides(vantage, probes), ...narrowerOverrides(vantage, probes)],
    differences: setting.read || isSecret || isReference(value) ? [] : differencesIn(vantage, reading),
    paths: [...new Set(probes.flatMap(({ trail }) => trail.map((path) => path.join(':'))))],
    action: action && viewAction(action),
  };
}
