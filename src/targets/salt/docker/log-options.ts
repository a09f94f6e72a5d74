import type { Draft } from '../../../edit/draft';
import { ensureField } from '../../../edit/fields/field-value';
import { readField, type Reading } from '../../../edit/fields/read-field';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { roleKey, type RoleKey } from '../../../spec/setting';
import { entriesOf, textOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';

const driverKey = roleKey('kubernetes', 'docker:host:options:log-driver');
export const logOptions = (...name: string[]): RoleKey[] => [
  roleKey('kubernetes', 'docker:host:options:log-opts', ...name),
];

const rotation = 'max-size max-file compress';
const attributes = 'labels labels-regex env env-regex';
const prefixed = (prefix: string, names: string): string => names.replace(/\S+/g, `${prefix}-$&`);

/** What each driver of dockerd 20.10 takes. With any other option it does not start. */
const optionsByDriver = new Map(
  Object.entries({
    'json-file': `${rotation} ${attributes} tag`,
    local: rotation,
    journald: `${attributes} tag`,
    syslog: `${attributes} tag ${prefixed('syslog', 'address facility format tls-ca-cert tls-cert tls-key tls-skip-verify')}`,
    gelf: `${attributes} tag ${prefixed('gelf', 'address compression-level compression-type tcp-max-reconnect tcp-reconnect-delay')}`,
    fluentd: `${attributes} tag ${prefixed('fluentd', 'address async async-connect buffer-limit max-retries request-ack retry-wait sub-second-precision')}`,
    awslogs: `tag ${prefixed('awslogs', 'region endpoint group stream create-group datetime-format multiline-pattern credentials-endpoint force-flush-interval-seconds max-buffered-events')}`,
    splunk: `${attributes} tag ${prefixed('splunk', 'url token source sourcetype index capath caname insecureskipverify format verify-connection gzip gzip-level index-acknowledgment')}`,
    gcplogs: `${attributes} ${prefixed('gcp', 'project log-cmd meta-zone meta-name meta-id')}`,
    logentries: `${attributes} tag logentries-token`,
  }).map(([driver, names]) => [driver, names.split(' ')]),
);
const forEveryDriver = `mode max-buffer-size ${prefixed('cache', `disabled ${rotation}`)}`.split(' ');
const neededByDriver = new Map([
  ['gelf', ['gelf-address']],
  ['awslogs', ['awslogs-group']],
  ['splunk', ['splunk-url', 'splunk-token']],
  ['logentries', ['logentries-token']],
]);

export function logDriverOf(project: Project, scope: Scope): string {
  return textOf(readField(project, scope, [driverKey]).value) ?? 'json-file';
}

/** `none` ignores all options, and a plug-in judges its own. */
export function takes(driver: string, option: string): boolean {
  return forEveryDriver.includes(option) || (optionsByDriver.get(driver)?.includes(option) ?? true);
}

/**
 * After a change to the driver or its options, gives each narrower scope too what its own driver takes. An option
 * goes where the driver lacks it, and an inherited one comes back with a driver that has it.
 */
export function fitLogOptions(draft: Draft, scope: Scope): void {
  const { before } = draft;
  const optionsIn = (project: Project, each: Scope): Reading => readField(project, each, logOptions());
  const isNewDriver = logDriverOf(before, scope) !== logDriverOf(draft.project, scope);
  const { overriders } = readField(draft.project, scope, [driverKey, ...logOptions()]);
  for (const each of [scope, ...overriders.map((override) => override.scope)]) {
    const [oldDriver, driver] = [logDriverOf(before, each), logDriverOf(draft.project, each)];
    const had = new Map(entriesOf(optionsIn(before, each).raw));
    const { raw, inherited } = optionsIn(draft.project, each);
    const has = new Map(entriesOf(raw));
    const regained = entriesOf(inherited).filter(([name]) => !takes(oldDriver, name));
    const wanted = isNewDriver ? new Map([...regained, ...had]) : has;
    for (const name of new Set([...has.keys(), ...wanted.keys()])) {
      const value =
        takes(driver, name) || (driver === oldDriver && had.has(name)) ? wanted.get(name) : undefined;
      if (value === undefined && had.has(name))
        draft.note(`The log option ${name} is gone: ${driver} lacks it, and Docker would not start.`);
      if (!sameValue(value, has.get(name))) ensureField(draft, each, logOptions(name), value);
    }
    const missing = neededByDriver.get(driver)?.filter((name) => !wanted.has(name)) ?? [];
    if (missing.length > 0)
      draft.note(`Add ${missing.join(' and ')} to the log options, or ${driver} starts no container.`);
  }
}
