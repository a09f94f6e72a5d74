import fc from 'fast-check';

export const oneOf = (words) => fc.constantFrom(...words.split(' '));
export const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
export const numberIn = (min, max) => fc.integer({ min, max }).map(String);
export const severalOf = (item, between = ',') =>
  fc.array(item, { minLength: 1, maxLength: 3 }).map((items) => items.join(between));
export const mostly = (usual, other) =>
  fc.oneof({ arbitrary: usual, weight: 2 }, { arbitrary: other, weight: 1 });

/** The text with one character dropped, added or replaced. */
const slipped = (text) =>
  fc
    .tuple(text, fc.nat(), oneOf('0 9 a m G i B . - _ / : = , '), fc.boolean())
    .map(([whole, at, typed, replaces]) => {
      const index = at % (whole.length + 1);
      return whole.slice(0, index) + typed + whole.slice(index + Number(replaces));
    });

export const withSlips = (text) => mostly(text, slipped(text));

export const word = fc.stringMatching(/^[a-z][a-z0-9]{2,7}$/);
export const integer = fc.oneof(
  numberIn(-3, 12),
  numberIn(0, 130),
  numberIn(0, 70_000),
  numberIn(-1100, 2 ** 32),
);
export const duration = withSlips(severalOf(joined(numberIn(0, 200), oneOf('ms s s m m h d')), ''));
export const quantity = withSlips(joined(numberIn(0, 999), oneOf(' m k Ki Mi Gi G e3 GB K')));
export const octet = numberIn(2, 199);
export const address = withSlips(joined(oneOf('10. 172. 192.'), octet, oneOf('.0.'), octet));
export const range = withSlips(joined(oneOf('10. 172.'), octet, oneOf('.0.0/'), numberIn(6, 30)));
export const host = withSlips(severalOf(word, '.'));
export const label = withSlips(
  joined(oneOf('  example.org/ node.kubernetes.io/ k8s.io/'), word, oneOf('='), word),
);
export const taint = withSlips(
  joined(word, oneOf(' = =yes'), oneOf(':NoSchedule :NoExecute :PreferNoSchedule')),
);
