import { readGo, staging } from './go-source.mjs';

const plain = new Set(['bool', 'string', 'int32', 'int64', 'uint32', 'float32', 'float64']);

/** Types that decode themselves from a scalar. */
const scalars = {
  Duration: 'duration',
  TimeOrMetaDuration: 'nanoseconds',
  Quantity: 'quantity',
  QuantityValue: 'quantity',
  Time: 'time',
};

function fileImportedAs(source, alias) {
  const path = new RegExp(`^\\s*${alias} "k8s\\.io/(.+)"`, 'm').exec(source)?.[1];
  if (!path) throw new Error(`No import is named ${alias}.`);
  return staging(`${path}/types.go`);
}

/**
 * The fields under a Go type, as `{ 'logging.format': 'string' }`. A `*` in a path stands for each item or
 * entry. A type starts with `*` where its zero differs from no value, or with `!` where even its zero is
 * printed, and ends with its constants.
 */
export function readFields(root, topFile, topType) {
  const rows = {};
  const sources = new Map();
  const sourceOf = (file) => sources.get(file) ?? sources.set(file, readGo(root, file)).get(file);

  function add(path, file, goType, { isInline, isKept } = {}) {
    const [, pointer, container, alias, name] = /^(\*?)(\[\]|map\[\w+\])?(?:(\w+)\.)?(.+)$/.exec(goType);
    const row = (type) =>
      path.length > 0 && !isInline && (rows[path.join('.')] = (pointer || (isKept ? '!' : '')) + type);
    if (container) {
      row(container === '[]' ? 'list' : 'map');
      return add([...path, '*'], file, goType.slice(pointer.length + container.length));
    }
    if (plain.has(name) || scalars[name]) return row(scalars[name] ?? name);
    if (name === 'TypeMeta') return Object.assign(rows, { apiVersion: 'string', kind: 'string' });

    const home = alias ? fileImportedAs(sourceOf(file), alias) : file;
    const source = sourceOf(home);
    const [, body, base] = new RegExp(`^type ${name} (?:struct \\{$([^]*?)^\\}|(\\S+))`, 'm').exec(source);
    const constants = [...source.matchAll(new RegExp(`^\\s+\\w+\\s+${name}\\s+= "(.+?)"`, 'gm'))];
    if (constants.length > 0) return row(['string', ...constants.map((match) => match[1])].join(' '));
    if (base) return add(path, home, pointer + base, { isKept });
    row('struct');
    for (const [, type, field, options] of body.matchAll(/(\S+)\s+`json:"([^,"]*)([^"]*)/g))
      add(field ? [...path, field] : path, home, type, {
        isInline: !field,
        isKept: !options.includes('omitempty'),
      });
  }

  add([], topFile, topType);
  return rows;
}
