import { pythonStr } from '../../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';

/** The path that a value refers to, where it is one reference and nothing else. */
export function referenceIn(raw: Value | undefined): Path | undefined {
  return typeof raw === 'string' ? /^\$\{([^${}\\]+)\}$/.exec(raw)?.[1]?.split(':') : undefined;
}

export function referenceTo(path: string): string {
  return `\${${path}}`;
}

const innermostReference = /(?<!\\)\$\{([^${}]+)\}/g;

/**
 * What a raw value comes to on a node. This is for a value that the pillar does not hold by
 * itself, such as one item of a list or a setting that a later class overrides.
 */
export function resolveRaw(pillar: Mapping, raw: Value): Value {
  if (isList(raw)) return raw.map((item) => resolveRaw(pillar, item));
  if (isMapping(raw)) return new Map([...raw].map(([key, item]) => [key, resolveRaw(pillar, item)]));
  if (typeof raw !== 'string') return raw;
  const path = referenceIn(raw);
  const whole = path && dig(pillar, ...path);
  if (whole !== undefined) return whole;
  const substitute = (text: string): string =>
    text.replace(innermostReference, (written, name: string) => {
      const value = dig(pillar, ...name.split(':'));
      return value === undefined ? written : pythonStr(value);
    });
  const isNested = /\$\{[^}]*\$\{/.test(raw);
  return substitute(isNested ? substitute(raw) : raw).replace(/\\(?=\$[{[])/g, '');
}
