import { nearest } from '../../findings/nearest';
import { keyName, listed, shown, suggesting, withType } from '../../findings/wording';
import { anyTime, parseDuration } from '../../grammar/durations';
import { type Grammar, grammarOf } from '../../grammar/grammar';
import { anyAmount } from '../../grammar/quantities';
import { numberOf } from '../../spec/numbers';
import { pythonStr } from '../../yaml/python';
import { tryPlainScalar } from '../../yaml/scalar-tags';
import { isList, isMapping, type Path, Timestamp, type Value } from '../../yaml/value';
import type { UpstreamRefusal } from './refusal';
import type { GoField } from './schema';
import { mostInt32 } from './shared-facts';

const isText = (value: Value): boolean => typeof value === 'string' || value instanceof Timestamp;
const isJsonNumber = (value: Value): boolean => numberOf(value) !== undefined;
const isWhole = (value: Value): boolean => Number.isInteger(numberOf(value));

interface ScalarType {
  readonly wanted: string;
  readonly takes: (value: Value) => boolean;
  readonly range?: readonly [number, number];
  /** What a text of this type looks like. */
  readonly grammar?: Grammar;
}

const whole = (least: number, most: number): ScalarType => ({
  wanted: 'a whole number',
  takes: isWhole,
  range: [least, most],
});

const moment = grammarOf(
  /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
  'a time such as 2030-01-31T12:00:00Z',
);

const scalarTypes: Readonly<Record<string, ScalarType>> = {
  bool: { wanted: 'true or false', takes: (value) => typeof value === 'boolean' },
  string: { wanted: 'a text', takes: isText },
  int32: whole(-mostInt32 - 1, mostInt32),
  uint32: whole(0, 2 ** 32 - 1),
  int64: whole(-(2 ** 63), 2 ** 63),
  float32: { wanted: 'a number', takes: isJsonNumber },
  float64: { wanted: 'a number', takes: isJsonNumber },
  duration: { wanted: anyTime.wanted, takes: isText, grammar: anyTime },
  nanoseconds: {
    wanted: anyTime.wanted,
    takes: (value) => isText(value) || isWhole(value),
    grammar: anyTime,
  },
  quantity: {
    wanted: anyAmount.wanted,
    takes: (value) => isText(value) || isJsonNumber(value),
    grammar: anyAmount,
  },
  time: { wanted: moment.wanted, takes: isText, grammar: moment },
};

/** Whether the program takes the value for no value, and uses its default. */
export function isUnset(field: GoField, value: Value): boolean {
  if (!field.isZeroUnset || !scalarTypes[field.type]?.takes(value)) return false;
  if (field.type === 'duration') return parseDuration(pythonStr(value)) === 0;
  return field.type === 'string' ? value === '' : value === false || numberOf(value) === 0;
}

/** `"5"` for 5 and 5 for `"5"`, where the field would take that. */
function retyped(field: GoField, value: Value): Value | undefined {
  if (isList(value) || isMapping(value) || value === null) return undefined;
  // A float has lost its spelling, and a boolean may have been `on`.
  const other =
    typeof value === 'string' ? tryPlainScalar(value) : typeof value === 'number' ? String(value) : undefined;
  return other !== undefined &&
    other !== null &&
    scalarTypes[field.type]?.takes(other) &&
    !wantedInstead(field, other)
    ? other
    : undefined;
}

/** What a value of the right type must be instead, if it will not do. */
function wantedInstead(field: GoField, value: Value): string | undefined {
  const type = scalarTypes[field.type];
  const number = numberOf(value);
  const text = number === undefined ? pythonStr(value) : String(number);
  if (number === undefined && type?.grammar && !type.grammar.fits(text)) return type.grammar.wanted;
  const [least, most] = field.range ?? type?.range ?? [-Infinity, Infinity];
  if (number !== undefined && number < least && most >= mostInt32) return `${least} or more`;
  if (number !== undefined && (number < least || number > most)) return `from ${least} to ${most}`;
  if (field.choices?.includes(text) === false) return listed(field.choices, 'or', 7);
  return field.grammar?.fits(text) === false ? field.grammar.wanted : undefined;
}

export function scalarRefusal(field: GoField, value: Value, path: Path): UpstreamRefusal | undefined {
  const type = scalarTypes[field.type];
  const name = keyName(path);
  if (type && !type.takes(value)) {
    const meantValue = retyped(field, value);
    const wanted =
      field.grammar && meantValue === undefined && field.type === 'string'
        ? field.grammar.wanted
        : type.wanted;
    const advice =
      field.type === 'string' && (isJsonNumber(value) || typeof value === 'boolean')
        ? ' A text like that needs quotes.'
        : '';
    return {
      topic: 'value',
      path,
      meantValue,
      message: `${name} must be ${wanted}, not ${withType(value)}.${advice}`,
    };
  }
  const wanted = wantedInstead(field, value);
  if (wanted === undefined) return undefined;
  const near = nearest(pythonStr(value), field.choices ?? []);
  return {
    topic: 'value',
    path,
    message: `${name} must be ${wanted}, not ${shown(value)}${suggesting(near?.name)}`,
  };
}
