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
export const neededByDriver = new Map([
  ['gelf', ['gelf-address']],
  ['awslogs', ['awslogs-group']],
  ['splunk', ['splunk-url', 'splunk-token']],
  ['logentries', ['logentries-token']],
]);

export const logDrivers = ['none', ...optionsByDriver.keys()];

/** `none` ignores all options, and a plug-in judges its own. */
export function driverTakes(driver: string, option: string): boolean {
  return forEveryDriver.includes(option) || (optionsByDriver.get(driver)?.includes(option) ?? true);
}
