import { seededRandom } from '../../test-support/seeded-random';

// Few keys, each with a usual kind of value, so that files collide often and most merges are legal.
const texts = ['s', 't', 'u'];
const lists = ['l', 'm'];
const mappings = ['d', 'e', 'f'];
const scalars = ['a', 'b', 's', 't', '1', '0', '3.0', 'yes', '""', '1e3', '010', '"it\'s"', '2020-01-02'];
const fragments = [
  'x',
  ' ',
  '\\',
  '\\\\',
  '$',
  '{',
  '}',
  ']',
  '\\${s}',
  '\\$[',
  '${s}',
  '${t}',
  '${d:s}',
  '${l}',
];
const queries = [
  'exports:s',
  'exports:d:s',
  '+AllEnvs exports:d',
  '+IgnoreErrors exports:t',
  '+IgnoreErrors exports:d',
  'if exports:s == a',
  'if exports:s != self:s',
  'exports:t if exports:s == 1 or exports:t != b and exports:u == true',
];
const switches = [
  'allow_scalar_over_dict: true',
  'allow_scalar_over_list: true',
  'allow_list_over_scalar: true',
  'allow_dict_over_scalar: true',
  'allow_none_override: true',
  'strict_constant_parameters: false',
  'ignore_overwritten_missing_references: false',
  'ignore_class_notfound: true',
  'group_errors: false',
  'automatic_parameters: false',
  'scalar_parameters: f',
  'class_mappings: ["n1* c0", "/^n([01])/ c\\\\\\\\1"]',
];

/** A small inventory with three nodes, which uses everything that the resolver knows. */
export function randomInventory(seed) {
  const { chance, pick, several, below } = seededRandom(seed);
  const wildness = pick([0, 0.01, 0.04]);
  const hasQueries = chance(0.2);
  const quoted = (text) => `'${text.replaceAll("'", "''")}'`;

  // References mostly point at earlier names, since a circle ends the comparison early.
  const reference = (names, own, isTop) => {
    const earlier = chance(wildness * 4) ? names : names.slice(0, names.indexOf(own));
    if (chance(wildness))
      return pick(['${nowhere}', '${l:0}', '${m:0:s}', '${m:-1:s}', '${d:${s}}', '${e:d:t}']);
    if (names === texts && chance(0.15))
      return pick(['${_reclass_:name:short}', '${${pick}}', '${d:${pick}}']);
    if (earlier.length === 0) return isTop || names === mappings ? undefined : `\${${pick(names)}}`;
    return `\${${!isTop && names !== mappings && chance(0.2) ? 'd:' : ''}${pick(earlier)}}`;
  };

  const value = (key, path) => {
    const names = chance(wildness)
      ? pick([texts, lists, mappings])
      : [texts, lists, mappings].find((n) => n.includes(key));
    if (chance(wildness * 2)) return 'null';
    const referred =
      chance(0.35) && reference(names, names === mappings ? (path[1] ?? key) : key, path.length === 1);
    if (referred) return quoted(names === texts && chance(0.3) ? `<${referred}>` : referred);
    if (names === texts) {
      return key === 'u' && chance(0.4)
        ? quoted(several(1, 4, () => pick(fragments)).join(''))
        : pick(scalars);
    }
    if (path.length > 3) return names === lists ? '[]' : '{}';
    if (names === mappings) return mapping([...path, key]);
    return `[${several(0, 2, () => value(chance(0.7) ? 't' : 'd', [...path, 'd', key])).join(', ')}]`;
  };

  const mapping = (path) => {
    const entries = several(1, 4, () => {
      const key = pick([...texts, ...lists, ...mappings]);
      if (chance(0.03)) return `${pick(['1', '"1"', 'on', '1.5'])}: ${pick(scalars)}`;
      return `${chance(0.15) ? '~' : chance(wildness + 0.01) ? '=' : ''}${key}: ${value(key, path)}`;
    });
    if (hasQueries && path.join() === 'parameters' && chance(0.3)) {
      const query = pick(queries);
      entries.push(`${query.startsWith('if') ? 'names' : 'found'}: '$[ ${query} ]'`);
    }
    // reclass changes its cached copy of a class that sets one key twice, which upsets the nodes after it.
    const distinct = new Map(entries.map((entry) => [entry.replace(/^[~="]*(\w+)[^]*/, '$1'), entry]));
    return `{${[...distinct.values()].join(', ')}}`;
  };

  const file = (classes, extra = '') =>
    [
      `classes: [${classes.map(quoted).join(', ')}]`,
      `applications: [${several(0, 2, () => pick(['p', 'q', 'r', '~p', '~q'])).join(', ')}]`,
      `parameters: ${mapping(['parameters'])}`,
      hasQueries || chance(0.1) ? `exports: ${mapping(['exports'])}` : '',
      extra,
    ].join('\n');
  const className = (limit) => {
    if (chance(wildness)) return pick(['ghost', 'c${number}', 'c${s}']);
    return `${chance(0.1) ? '.' : ''}c${below(limit)}`;
  };

  const defaults = [
    's: a',
    't: b',
    'u: 1',
    'l: [x]',
    'm: [{s: y}]',
    'd: {s: c, t: d, u: e, l: [], m: []}',
    'e: {}',
    'f: {}',
  ];
  const shuffled = defaults.map((entry) => [below(100), entry]).sort(([a], [b]) => a - b);
  const files = new Map([
    [
      'classes/base.yml',
      `parameters: {pick: s, number: 1, ${shuffled.map(([, entry]) => entry).join(', ')}}\n`,
    ],
  ]);
  for (let index = 0; index < 5; index++) {
    // A long comment makes the classes after it light enough to be resolved with the node.
    const padding = chance(0.2) ? `# ${'-'.repeat(9000)}` : '';
    files.set(`classes/c${index}.yml`, file(index > 0 ? several(0, 2, () => className(index)) : [], padding));
  }
  const shared = several(1, 3, () => className(5));
  for (const name of ['n0', 'n1', 'n2']) {
    const classes = ['base', ...shared, ...several(0, 1, () => className(5))];
    files.set(`nodes/${name}.yml`, file(classes, chance(0.15) ? 'environment: lab' : ''));
  }
  if (chance(0.3))
    files.set('reclass-config.yml', [...new Set(several(1, 3, () => pick(switches)))].join('\n'));
  return files;
}
