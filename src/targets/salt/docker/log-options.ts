import type { Draft } from '../../../edit/draft';
import { ensureField } from '../../../edit/fields/field-value';
import { type FieldReading, readField } from '../../../edit/fields/read-field';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { roleKey, type RoleKey } from '../../../spec/setting';
import { entriesOf, textOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { driverTakes, neededByDriver } from '../../programs/dockerd/log-drivers';

const driverKey = roleKey('kubernetes', 'docker:host:options:log-driver');
export const logOptions = (...name: string[]): RoleKey[] => [
  roleKey('kubernetes', 'docker:host:options:log-opts', ...name),
];

export function logDriverOf(project: Project, scope: Scope): string {
  return textOf(readField(project, scope, [driverKey]).value) ?? 'json-file';
}

/**
 * After a change to the driver or its options, gives each narrower scope too what its own driver takes. An option
 * goes where the driver lacks it, and an inherited one comes back with a driver that has it.
 */
export function fitLogOptions(draft: Draft, scope: Scope): void {
  const { before } = draft;
  const optionsIn = (project: Project, each: Scope): FieldReading => readField(project, each, logOptions());
  const isNewDriver = logDriverOf(before, scope) !== logDriverOf(draft.project, scope);
  const { overriders } = readField(draft.project, scope, [driverKey, ...logOptions()]);
  for (const each of [scope, ...overriders.map((override) => override.scope)]) {
    const [oldDriver, driver] = [logDriverOf(before, each), logDriverOf(draft.project, each)];
    const had = new Map(entriesOf(optionsIn(before, each).raw));
    const { raw, inherited } = optionsIn(draft.project, each);
    const has = new Map(entriesOf(raw));
    const regained = entriesOf(inherited).filter(([name]) => !driverTakes(oldDriver, name));
    const wanted = isNewDriver ? new Map([...regained, ...had]) : has;
    for (const name of new Set([...has.keys(), ...wanted.keys()])) {
      const value =
        driverTakes(driver, name) || (driver === oldDriver && had.has(name)) ? wanted.get(name) : undefined;
      if (value === undefined && had.has(name))
        draft.note(`The log option ${name} is gone: ${driver} lacks it, and Docker would not start.`);
      if (!sameValue(value, has.get(name))) ensureField(draft, each, logOptions(name), value);
    }
    const missing = neededByDriver.get(driver)?.filter((name) => !wanted.has(name)) ?? [];
    if (missing.length > 0)
      draft.note(`Add ${missing.join(' and ')} to the log options, or ${driver} starts no container.`);
  }
}
