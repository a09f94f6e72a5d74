import { shown } from '../../findings/wording';
import { parseQuantity } from '../../grammar/quantities';
import { dig, type Value } from '../../yaml/value';
import type { UpstreamRefusal } from './refusal';
import type { Configuration } from './schema';
import { DecodedSettings, pathOf } from './settings';

/** Fields that must agree. The first of them that the user set takes the blame. */
export type Agreement = readonly [
  fields: readonly string[],
  problem: (settings: DecodedSettings) => string | false | undefined,
];

/** A field as messages name it. */
export const fieldName = (field: string): string => field.replaceAll('.', ':');

/** Such as `maxPods (110 by default)`. */
export function stated(settings: DecodedSettings, field: string): string {
  return `${fieldName(field)} (${shown(settings.value(field))}${settings.has(field) ? '' : ' by default'})`;
}

export function needs(field: string, other: string): Agreement {
  return [
    [field, other],
    (it) => it.has(field) && !it.has(other) && `${fieldName(field)} needs ${fieldName(other)} too.`,
  ];
}

export function excludes(field: string, other: string): Agreement {
  return [
    [field, other],
    (it) => it.has(field) && it.has(other) && `${fieldName(field)} cannot be set beside ${fieldName(other)}.`,
  ];
}

export function needsGate(
  field: string,
  gate: string,
  isUsed = (it: DecodedSettings) => it.has(field),
): Agreement {
  return [
    [field, `featureGates.${gate}`],
    (it) =>
      isUsed(it) &&
      !it.gates.isOn(gate) &&
      `${fieldName(field)} needs the feature gate ${gate}, which is off.`,
  ];
}

/** What the kubelet and kube-proxy both insist on. */
export const componentAgreements: readonly Agreement[] = [
  needsGate('logging.format', 'LoggingBetaOptions', (it) => it.text('logging.format') === 'json'),
  ...['logging.options.text.infoBufferSize', 'logging.options.json.infoBufferSize'].map((size) =>
    needsGate(size, 'LoggingAlphaOptions', (it) => Boolean(parseQuantity(it.text(size)))),
  ),
  [
    ['logging.vmodule', 'logging.format'],
    (it) =>
      it.has('logging.vmodule') &&
      it.text('logging.format') !== 'text' &&
      'logging:vmodule works only with the format text.',
  ],
  [
    ['logging.vmodule'],
    (it) =>
      it.items('logging.vmodule').some((item) => !dig(item, 'filePattern')) &&
      'Each item of logging:vmodule needs a filePattern.',
  ],
  [
    ['showHiddenMetricsForVersion'],
    (it) =>
      !['', `1.${it.minor - 1}`].includes(it.text('showHiddenMetricsForVersion')) &&
      `showHiddenMetricsForVersion can only be '1.${it.minor - 1}', the version before this one.`,
  ],
];

/** All that a program of Kubernetes 1.`minor` would refuse in its configuration. */
export function refusalsOf(
  configuration: Configuration,
  agreements: readonly Agreement[],
  value: Value | undefined,
  minor: number,
  flagged?: ReadonlySet<string>,
): UpstreamRefusal[] {
  const settings = new DecodedSettings(configuration, value, minor, flagged);
  const conflicts = agreements.flatMap(([fields, problem]): UpstreamRefusal[] => {
    const message = !fields.some((field) => settings.isDoubtful(field)) && problem(settings);
    if (!message) return [];
    const given = fields.filter((field) => settings.has(field) || flagged?.has(field));
    const [path = [], ...related] = (given.length > 0 ? given : fields).map(pathOf);
    return [{ topic: 'conflict', path, related, message }];
  });
  return [...settings.refusals, ...conflicts];
}
