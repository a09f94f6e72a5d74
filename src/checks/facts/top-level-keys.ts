import { isSlip, nearest } from '../../findings/nearest';
import { keyText } from '../../yaml/locate';
import { entriesOf } from '../../yaml/plain';
import type { YamlDocument } from '../../yaml/source';
import { dig } from '../../yaml/value';

const readByReclass = ['classes', 'parameters', 'applications', 'exports', 'environment'];
const otherWords = new Map([
  ['class', 'classes'],
  ['params', 'parameters'],
]);

export interface StrayKey {
  readonly name: string;
  readonly offset: number;
  /** The key of reclass's that it resembles. */
  readonly meant?: string;
}

/** The keys at the top of a file that reclass does not read. One that holds an anchor has its use. */
export function strayTopLevelKeys({ root, text }: YamlDocument): StrayKey[] {
  if (root?.kind !== 'mapping') return [];
  return root.entries.flatMap(({ key, value }) => {
    const name = keyText(key) ?? '';
    if (name === '<<' || readByReclass.includes(name)) return [];
    const meant = otherWords.get(name) ?? nearest(name, readByReclass)?.name;
    return !meant && /\s&\w/.test(text.slice(key.end, value.end)) ? [] : { name, offset: key.start, meant };
  });
}

/** Whether a misspelt `classes`, `parameters` or `_param` hides part of a file from reclass. */
export function losesSection(document: YamlDocument): boolean {
  const sections = entriesOf(dig(document.value, 'parameters'));
  return (
    strayTopLevelKeys(document).some(({ meant }) => meant) ||
    sections.some(([name]) => name !== '_param' && isSlip(name, '_param'))
  );
}
