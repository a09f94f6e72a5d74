import { Float, type Scalar, Timestamp } from './value';

// YAML 1.1's types as PyYAML tells them apart. The `yaml` package converts more, such as `y` and `1e3`.
const words = new Map<string, Scalar>([
  ['', null],
  ['~', null],
  ...spellings(null, 'null'),
  ...spellings(true, 'yes', 'true', 'on'),
  ...spellings(false, 'no', 'false', 'off'),
]);
const integerForm = /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const floatForm =
  /^(?:(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const timestampForm =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?$/;

/** Python refuses to convert longer integers to or from text. */
const maxDigits = 4300;

/** What PyYAML reads for unquoted text. Text that it refuses (see `tryPlainScalar`) stays text. */
export function readPlainScalar(text: string): Scalar {
  const value = tryPlainScalar(text);
  return value === undefined ? text : value;
}

/** Undefined where PyYAML takes the text for a type and then fails: `=`, `<<`, `2021-13-01`, `0x_`. */
export function tryPlainScalar(text: string): Scalar | undefined {
  const first = text.charCodeAt(0);
  // Numbers and dates start with one of `+-.` or a digit.
  if (first >= 0x2b && first <= 0x39) {
    if (integerForm.test(text)) return readInteger(text);
    if (floatForm.test(text)) return readFloat(text);
    return text.length >= 10 && timestampForm.test(text) ? readTimestamp(text) : text;
  }
  if (text.length > 5) return text;
  if (text === '=' || text === '<<') return undefined;
  const word = words.get(text);
  return word === undefined ? text : word;
}

/** A scalar under an explicit tag such as `!!int`; undefined where the text is not of that type. */
export function readTaggedScalar(type: string, text: string): Scalar | undefined {
  switch (type) {
    case 'str':
      return text;
    case 'null':
      return null;
    case 'bool':
      return words.get(text.toLowerCase()) ?? undefined;
    case 'int':
      return readInteger(text.trim());
    case 'float':
      return readFloat(text.trim());
    case 'timestamp':
      return readTimestamp(text);
    default:
      return undefined;
  }
}

function spellings(value: Scalar, ...names: string[]): [string, Scalar][] {
  return names
    .flatMap((name) => [name, name.toUpperCase(), name.charAt(0).toUpperCase() + name.slice(1)])
    .map((name) => [name, value]);
}

function readInteger(text: string): number | bigint | undefined {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  const digits = text.replaceAll('_', '').replace(/^[-+]/, '');
  const isValid = /^(?:0b[01]+|0x[\da-fA-F]+|0o[0-7]+|0[0-7]*|[1-9]\d*(?::\d+)*)$/.test(digits);
  if (!isValid || digits.length > maxDigits) return undefined;
  const size = digits
    .replace(/^0(?=\d)/, '0o')
    .split(':')
    .reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  const value = text.startsWith('-') ? -size : size;
  return size <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

function readFloat(text: string): Float | undefined {
  const digits = text.replaceAll('_', '').toLowerCase().replace(/^[-+]/, '');
  const sign = text.startsWith('-') ? -1 : 1;
  if (/^\.?nan$/.test(digits)) return new Float(NaN);
  if (/^(?:\.?inf|infinity)$/.test(digits)) return new Float(sign * Infinity);
  const parts = digits.split(':').reverse();
  if (!parts.every((part) => /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/.test(part))) return undefined;
  return new Float(sign * parts.reduce((sum, part, place) => sum + Number(part) * 60 ** place, 0));
}

function readTimestamp(text: string): Timestamp | undefined {
  const [, year, month, day, hour, minute, second, fraction = '', zone, sign, zoneHour, zoneMinute] =
    timestampForm.exec(text) ?? [];
  const two = (field = '0'): string => field.padStart(2, '0');
  const date = `${year}-${two(month)}-${two(day)}`;
  const time = `${two(hour)}:${two(minute)}:${two(second)}`;
  const moment = `${date}T${time}.000Z`;
  if (year === '0000' || new Date(moment).toJSON() !== moment) return undefined;
  if (hour === undefined) return new Timestamp(date);

  const micros = fraction.slice(0, 6).padEnd(6, '0');
  const minutes = Number(zoneHour ?? 0) * 60 + Number(zoneMinute ?? 0);
  if (minutes >= 24 * 60) return undefined;
  const offset = `${minutes > 0 ? sign : '+'}${two(String(Math.floor(minutes / 60)))}:${two(String(minutes % 60))}`;
  return new Timestamp(`${date} ${time}${Number(micros) > 0 ? `.${micros}` : ''}${zone ? offset : ''}`);
}
