import fc from 'fast-check';
import { fieldsOf, nested, rowsOf } from './generated-settings.mjs';
import * as any from './random-values.mjs';

const { joined, mostly, oneOf, severalOf, withSlips } = any;
const quoted = (text) => text.map((each) => JSON.stringify(each));
const wholeNumber = mostly(any.integer, fc.oneof(any.integer, quoted(any.integer), oneOf('2.5 7.0 many')));
const fraction = joined(oneOf('0. 0. 1. -0.'), any.numberIn(0, 99));

const ofFieldType = {
  bool: oneOf('true false true false yes "true" 1'),
  int32: wholeNumber,
  int64: wholeNumber,
  uint32: wholeNumber,
  float32: fraction,
  float64: fraction,
  duration: quoted(any.duration),
  nanoseconds: quoted(any.duration),
  quantity: quoted(any.quantity),
};

/** Texts that have a grammar or a few choices, by the end of their field's or their flag's name. */
const texts = [
  [/(pod|service)Subnet$/, any.range],
  [/SANs\.\*$|dnsDomain$|controlPlaneEndpoint$/, fc.oneof(any.host, any.address)],
  [/imageRepository$/, withSlips(joined(any.host, oneOf(' :5000 /k8s /K8s')))],
  [/(dataDir|certificatesDir|podLogsDir)$/, withSlips(joined(oneOf('/ /'), severalOf(any.word, '/')))],
  [/reserved-?(System)?cpus$/i, withSlips(severalOf(joined(any.numberIn(0, 1), oneOf(' -1 -0'))))],
  [/hairpin-?mode$/i, withSlips(oneOf('none hairpin-veth promiscuous-bridge'))],
  [/topology-?manager-?policy$/i, withSlips(oneOf('none best-effort restricted single-numa-node'))],
  [/^enforce-node-allocatable$/, severalOf(oneOf('pods pods none kube-reserved system-reserved pod'))],
  [/^node-labels$/, severalOf(any.label)],
  [/^register-with-taints$/, severalOf(any.taint)],
  [
    /^service-node-port-range$/,
    withSlips(joined(any.numberIn(1, 40_000), oneOf('- - +'), any.numberIn(1, 70_000))),
  ],
];

function textOf(name) {
  const text = texts.find(([pattern]) => pattern.test(name))?.[1];
  return text && quoted(text);
}

/** One to three `name: value`, with different names, as a mapping. */
const mappingOf = (entry) =>
  fc
    .uniqueArray(entry, { minLength: 1, maxLength: 3, selector: (each) => each.split(':')[0] })
    .map((entries) => `{${entries.join(', ')}}`);

/** Most names are of many of a type, so those with a grammar of their own are drawn as often as the rest. */
function entryOf(candidates) {
  const groups = [true, false].map((hasText) => candidates.filter(({ name }) => !!textOf(name) === hasText));
  return fc.oneof(
    ...groups
      .filter((group) => group.length > 0)
      .map((group) => fc.oneof(...group.map(({ entry }) => entry))),
  );
}

function gateEntries(table, write) {
  const names = rowsOf(table).map(([name]) => name);
  return fc.tuple(fc.constantFrom(...names), fc.boolean()).map(([name, isOn]) => write(name, isOn));
}

/** Mappings of a configuration's fields. `isJudged` picks the rows. */
export function randomFields(table, gates, isJudged) {
  const fields = fieldsOf(table);
  const candidates = fields.flatMap((field) => {
    const choice = field.choices.length > 0 && quoted(withSlips(fc.constantFrom(...field.choices)));
    const value = textOf(field.row) ?? (choice || ofFieldType[field.type]);
    if (!value || !isJudged(field.row)) return [];
    return { name: field.row, entry: value.map((each) => nested(fields, field, each).slice(1, -1)) };
  });
  const gate = gateEntries(gates, (name, isOn) => `featureGates: {${name}: ${isOn}}`);
  const unknown = any.word.map((name) => `${name}Limit: 1`);
  return mappingOf(
    fc.oneof(
      { arbitrary: entryOf(candidates), weight: 14 },
      { arbitrary: gate, weight: 1 },
      { arbitrary: unknown, weight: 1 },
    ),
  );
}

const ofFlagType = {
  bool: oneOf('true false true false T 0 "no"'),
  int32: mostly(any.integer, quoted(withSlips(any.integer))),
  int64: mostly(any.integer, quoted(withSlips(any.integer))),
  uint: any.integer,
  float: quoted(withSlips(fraction)),
  duration: quoted(any.duration),
  ip: quoted(any.address),
};

/** Mappings of a program's flags, and now and then of one that another version has. */
export function randomFlags(program, isJudged) {
  const rows = rowsOf(program).filter(([name]) => isJudged(name));
  const candidates = rows.flatMap(([name, type]) => {
    const value = type && (textOf(name) ?? ofFlagType[type]);
    return value ? { name, entry: value.map((each) => `${name}: ${each}`) } : [];
  });
  const absent = fc.constantFrom('no-such-flag', ...rows.flatMap(([name, type]) => (type ? [] : name)));
  return mappingOf(
    fc.oneof(
      { arbitrary: entryOf(candidates), weight: 12 },
      { arbitrary: absent.map((name) => `${name}: 1`), weight: 1 },
    ),
  );
}
