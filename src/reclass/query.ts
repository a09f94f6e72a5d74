import { Float, type Scalar } from '../yaml/value';
import { splitPath } from './references';

/** An inventory query, such as `$[ exports:ip if exports:role == db ]`. */
export interface Query {
  readonly expression: string;
  readonly ignoresErrors: boolean;
  readonly spansEnvironments: boolean;
  /** The export to collect. Without one, the answer is the names of the nodes. */
  readonly exported: readonly string[] | undefined;
  readonly tests: readonly QueryTest[];
}

export interface QueryTest {
  /** How it joins the outcome of the tests before it. There is no precedence. */
  readonly joiner: 'and' | 'or';
  readonly exported: readonly string[];
  readonly wantsEqual: boolean;
  /** A path in the asking node's parameters, or else a constant. */
  readonly own: readonly string[] | undefined;
  readonly constant: Scalar | undefined;
}

/** The query, or a clause that says what is wrong with it. */
export function parseQuery(expression: string, delimiter: string): Query | string {
  let rest = expression;
  // As in reclass, a keyword or a number need not be followed by a space.
  const take = (form: RegExp): string | undefined => {
    const text = rest.trimStart();
    const found = form.exec(text)?.[0];
    if (found !== undefined) rest = text.slice(found.length);
    return found;
  };
  const word = (): string | undefined => take(/^[!-~]+/);
  const operand = (): Scalar | undefined => {
    const integer = take(/^-?\d+(?![!-~])/);
    if (integer) return Number.isSafeInteger(Number(integer)) ? Number(integer) : BigInt(integer);
    const real = take(/^-?(?:\d+\.\d*|\.\d+)/);
    return real ? new Float(Number(real)) : word();
  };
  const tests = (): QueryTest[] | string => {
    const read: QueryTest[] = [];
    for (let joiner = take(/^if/i) && 'and'; joiner; joiner = take(/^(?:and|or)/i)) {
      const [left, operator, right] = [operand(), take(/^[=!]=/), operand()];
      if (left === undefined || !operator || right === undefined) return 'a test must read A == B or A != B';
      const test = readTest([left, right], delimiter);
      if (!test) return 'each test must have one side that starts with exports';
      read.push({
        ...test,
        joiner: joiner.toLowerCase() === 'or' ? 'or' : 'and',
        wantsEqual: operator === '==',
      });
    }
    return rest.trim() === '' ? read : `${rest.trim()} is not expected`;
  };

  const options = take(/^(?:\s*\+(?:IgnoreErrors|AllEnvs))*/i)?.toLowerCase() ?? '';
  const body = rest;
  let exported = word();
  if (exported === undefined) return 'it is empty';
  let read = tests();
  if (typeof read === 'string' && /^if/i.test(exported)) {
    [rest, exported] = [body, undefined];
    read = tests();
  }
  if (typeof read === 'string') return read;
  return {
    expression: expression.trim(),
    ignoresErrors: options.includes('ignoreerrors'),
    spansEnvironments: options.includes('allenvs'),
    exported: exported === undefined ? undefined : splitPath(exported, delimiter).slice(1),
    tests: read,
  };
}

function readTest(sides: Scalar[], delimiter: string): Omit<QueryTest, 'joiner' | 'wantsEqual'> | undefined {
  let exported: string[] | undefined;
  let own: string[] | undefined;
  let constant: Scalar | undefined;
  for (const side of sides) {
    const [head = '', ...path] = typeof side === 'string' ? splitPath(side, delimiter) : [];
    const keyword = head.toLowerCase();
    if (keyword === 'exports') exported = path;
    else if (keyword === 'self') own = path;
    else constant = keyword === 'true' || keyword === 'false' ? keyword === 'true' : side;
  }
  return exported && { exported, own, constant };
}
