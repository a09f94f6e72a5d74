import { LRUCache } from 'lru-cache';
import { pythonStr } from '../yaml/python';
import { revisedKeys, revisedMap } from '../yaml/revised-map';
import { isList, isMapping, type Mapping, type Scalar, type Value } from '../yaml/value';
import { childSite, excerpt, nameOf, problemAt, type TreeProblem, type TreeSite } from './problem';
import { parseQuery } from './query';
import { hasMarks, type ParsedText, parseText, type Syntax } from './references';
import { dict, failed, fixedOf, listTree, literal, noPrefix, type Tree } from './tree';
import { charge } from './work-budget';

/** A value is held as it is written, as it is read and as a tree. */
const stepsOfValue = 5;

/** The tree of the value at a site. Without a syntax, all text is taken as it is. */
export function buildTree(site: TreeSite, syntax: Syntax | undefined, problems: TreeProblem[]): Tree {
  const { raw } = site;
  if (typeof raw === 'string') {
    return syntax && hasMarks(raw, syntax) ? textTree(raw, site, syntax, problems) : literal(raw, site);
  }
  if (isList(raw)) {
    charge(raw.length * stepsOfValue);
    return listTree(
      raw.map((item, index) => buildTree(childSite(site, index, item), syntax, problems)),
      site,
    );
  }
  if (!isMapping(raw)) return literal(raw, site);
  return mappingTree(site, raw, (value, key) =>
    buildTree(childSite(site, pythonStr(key), value), syntax, problems),
  );
}

/**
 * The tree of a value from a text with the same skeleton as the one that `earlier` was built from. What has
 * not changed stays the same tree, so that all that was merged and resolved from it still holds.
 */
export function rebuildTree(earlier: Tree, raw: Value, syntax: Syntax, problems: TreeProblem[]): Tree {
  if (earlier.site.raw === raw) return earlier;
  const site = { ...earlier.site, raw };
  if (earlier.kind === 'list' && isList(raw)) {
    return listTree(
      earlier.items.map((item, index) => rebuildTree(item, raw[index] ?? null, syntax, problems)),
      site,
    );
  }
  if (earlier.kind !== 'dict' || !isMapping(raw)) return buildTree(site, syntax, problems);
  const rebuilt = (value: Value, key: Scalar): Tree => {
    const known = earlier.entries.get(key);
    return known
      ? rebuildTree(known, value, syntax, problems)
      : buildTree(childSite(site, pythonStr(key), value), syntax, problems);
  };
  const revised = isMapping(earlier.site.raw) ? revisedKeys(earlier.site.raw, raw) : undefined;
  if (!revised) return mappingTree(site, raw, rebuilt);
  const changes = revised.map((key) => [key, rebuilt(raw.get(key) ?? null, key)] as const);
  const isPlain = ([key, tree]: (typeof changes)[number]): boolean => fixedOf(tree)?.value === raw.get(key);
  const isUnchanged = earlier.fixed?.value === earlier.site.raw && changes.every(isPlain);
  return dict(revisedMap(earlier.entries, changes), site, isUnchanged ? raw : undefined);
}

function mappingTree(site: TreeSite, raw: Mapping, treeOf: (value: Value, key: Scalar) => Tree): Tree {
  const entries = new Map<Scalar, Tree>();
  charge((raw.size + 1) * stepsOfValue);
  let isUnchanged = true as boolean;
  raw.forEach((value, key) => {
    const tree = treeOf(value, key);
    isUnchanged &&= fixedOf(tree)?.value === value;
    entries.set(key, tree);
  });
  return dict(entries, site, isUnchanged ? raw : undefined);
}

const recentTexts = new LRUCache<string, { syntax: Syntax; parsed: ParsedText }>({
  maxSize: 100_000,
  sizeCalculation: (_, text) => text.length + 50,
});

/** Each of a thousand declarations says `${_param:cluster_domain}`, and its parts take more room than its tree. */
function parseShared(text: string, syntax: Syntax): ParsedText {
  const recent = recentTexts.get(text);
  if (recent?.syntax === syntax) return recent.parsed;
  charge(text.length / 4);
  const parsed = parseText(text, syntax);
  recentTexts.set(text, { syntax, parsed });
  return parsed;
}

function textTree(text: string, site: TreeSite, syntax: Syntax, problems: TreeProblem[]): Tree {
  const refuse = (kind: 'bad-reference' | 'bad-query', what: string, reason: string): Tree => {
    const mark = syntax[kind === 'bad-query' ? 'query' : 'reference'][0];
    const message = `${nameOf(site)} has a malformed ${what} in "${excerpt(text)}": ${reason}. Write ${syntax.escape}${mark} for the text ${mark}.`;
    problems.push(problemAt(site, kind, message));
    return failed(text, site);
  };

  const { parts, error } = parseShared(text, syntax);
  if (error !== undefined) return refuse('bad-reference', 'reference', error);
  const [first] = parts;
  if (parts.length === 1 && typeof first === 'string') return literal(first, site);
  for (const part of parts) {
    if (typeof part === 'string' || part.kind !== 'query') continue;
    const query = parseQuery(part.expression, syntax.delimiter);
    if (typeof query === 'string') return refuse('bad-query', 'inventory query', excerpt(query));
    if (parts.length > 1) return refuse('bad-query', 'inventory query', 'a query must be the whole value');
    return { kind: 'query', site, prefix: noPrefix, query };
  }
  return { kind: 'template', site, prefix: noPrefix, text, parts };
}
