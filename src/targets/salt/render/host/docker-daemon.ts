import { byIdentity } from '../../../../spec/by-identity';
import { keyAt } from '../../../../spec/describe-key';
import { numberOf } from '../../../../spec/numbers';
import { PillarKey } from '../../../../spec/pillar-key';
import type { Line, Preview } from '../../../../spec/preview';
import { dig, isList, isMapping, type Value } from '../../../../yaml/value';
import { dockerHostKeys } from '../../keys/docker-keys';
import { buildJsonPreview } from '../build-preview';

const dockerDaemonPath = '/etc/docker/daemon.json';

export function renderDockerDaemon(pillar: Value): Preview[] {
  const host = dig(pillar, 'docker', 'host');
  return isMapping(host) ? renderHost(host) : [];
}

const renderHost = byIdentity((value): Preview[] => {
  const host = new PillarKey(value, ['docker', 'host'], []);
  if (!host.optional('enabled').isTrue()) return [];
  const options = readOptions(host);
  const members = options.map(([name, key]) => memberLines(name, key));
  // The formula decides on the comma before it knows whether the next option is left out.
  const lines = ['{', ...members.flatMap((member, index) => withComma(member, index, members)), '}'];
  const preview = buildJsonPreview(
    { path: dockerDaemonPath, lines, errors: host.errors },
    host.at('options'),
  );

  const last = options.at(-1)?.[1];
  const leavesComma = members.at(-1)?.length === 0 && members.some((member) => member.length > 0);
  if (!last || !leavesComma || preview.text === undefined) return [preview];
  const problem = `is ${last.text()}, which the formula leaves out; as the last option it leaves a comma behind, so the file is not valid JSON`;
  last.fail(problem);
  return [{ ...preview, errors: host.errors }];
});

/** The options, and after them two older keys of `docker:host` where no option replaces them. */
function readOptions(host: PillarKey): [string, PillarKey][] {
  const options = host.at('options').entries();
  const lacks = (name: string): boolean => !options.some(([known]) => known === name);
  const experimental = host.at('experimental');
  if (experimental.isSet && lacks('experimental')) options.push(['experimental', experimental]);
  const registries = host.at('insecure_registries');
  if (registries.isSet && lacks('insecure-registries')) {
    const list = registries.items().map((item) => item.required());
    options.push(['insecure-registries', registries.withValue(list)]);
  }
  return options;
}

function memberLines(name: string, key: PillarKey): Line[] {
  const { value } = key;
  const note = {
    help: keyAt(dockerHostKeys, ['options', name])?.help ?? 'An option of the Docker daemon.',
    key,
  };
  const quoted = (prefix: string, item: PillarKey): Line => {
    const text = item.text();
    return { ...note, text: `${prefix}"${text}"`, key: item, value: text };
  };
  const block = (open: string, close: string, inner: Line[]): Line[] => [
    { ...note, text: `    "${name}": ${open}` },
    ...inner.flatMap((line, index) => withComma([line], index, inner)),
    { text: `    ${close}` },
  ];

  if (typeof value === 'string') return [quoted(`    "${name}": `, key)];
  if (isMapping(value))
    return block(
      '{',
      '}',
      key.entries().map(([inner, item]) => quoted(`      "${inner}": `, item)),
    );
  if (isList(value))
    return block(
      '[',
      ']',
      key.items().map((item) => quoted('      ', item)),
    );
  // The formula's test for a boolean also lets 0 and 1 through, and no other number.
  const number = numberOf(value);
  const isWritten = typeof value === 'boolean' || number === 0 || number === 1;
  return isWritten ? [{ ...note, text: `    "${name}": ${key.text().toLowerCase()}` }] : [];
}

function withComma(lines: Line[], index: number, siblings: readonly unknown[]): Line[] {
  const last = lines.at(-1);
  return last && index < siblings.length - 1 ? lines.with(-1, { ...last, text: `${last.text},` }) : lines;
}
