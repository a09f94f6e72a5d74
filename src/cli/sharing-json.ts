import { patchOf } from '../reclass/patched-map';
import { keyJson, scalarJson } from '../yaml/json';
import { isList, isMapping, type Mapping, type Scalar, type Value } from '../yaml/value';

/** A mapping that many patch: its entries as JSON, and the place of each key among them. */
interface Spelt {
  readonly entries: readonly string[];
  readonly places: ReadonlyMap<Scalar, number>;
}

/** Writes compact JSON for pillars, and spells what they share only twice. */
export function sharingJsonWriter(): (value: Value) => string {
  // Null after the first meeting: most parts that are met once belong to one pillar, and are not worth keeping.
  const known = new Map<Value, string | null>();
  const bases = new Map<Mapping, Spelt>();
  const labels = new Map<Scalar, string>();

  let room = 50_000_000;

  /** Text made by `+` is a tree of its parts, which is slow to print again and again. `join` gives one piece. */
  function inOnePiece(text: string): string {
    room -= text.length;
    return room > 0 ? [text.slice(0, 1), text.slice(1)].join('') : text;
  }

  function entry(key: Scalar, value: Value): string {
    let label = labels.get(key);
    if (label === undefined) labels.set(key, (label = `${keyJson(key)}:`));
    return label + write(value);
  }

  function entriesOf(mapping: Mapping): string[] {
    const entries: string[] = [];
    mapping.forEach((value, key) => entries.push(entry(key, value)));
    return entries;
  }

  function patchedEntries(mapping: Mapping): string[] {
    const [base, changes] = patchOf(mapping);
    if (base === mapping) return entriesOf(mapping);
    let spelt = bases.get(base);
    if (!spelt) {
      const places = new Map(Array.from(base.keys(), (key, index) => [key, index]));
      bases.set(base, (spelt = { entries: entriesOf(base).map(inOnePiece), places }));
    }
    const { places } = spelt;
    const entries = spelt.entries.slice();
    changes.forEach((value, key) => (entries[places.get(key) ?? entries.length] = entry(key, value)));
    return entries;
  }

  function write(value: Value): string {
    if (!isList(value) && !isMapping(value)) return scalarJson(value);
    const earlier = known.get(value);
    if (earlier) return earlier;
    const text = isList(value) ? `[${joined(value.map(write))}]` : `{${joined(patchedEntries(value))}}`;
    known.set(value, earlier === null ? inOnePiece(text) : null);
    return text;
  }

  return write;
}

/** `join` copies its parts and `+` only links them. Long ones are not to be copied again at each level. */
function joined(parts: readonly string[]): string {
  let length = 0;
  for (const part of parts) length += part.length;
  return length > parts.length * 100 ? parts.reduce((text, part) => `${text},${part}`) : parts.join(',');
}
