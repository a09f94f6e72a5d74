import type { ResolvedNode } from '../../reclass/resolved-node';
import type { Preview } from '../../spec/preview';
import type { Effect, EffectRow, TargetEffects } from '../../targets/effects';
import { isKeyWithin } from '../key-within';
import type { Difference } from './differences';

/** The rows of a target's table that these differences bring into play. */
export function rowsFor(
  table: TargetEffects,
  differences: readonly Difference[],
  node?: ResolvedNode,
): EffectRow[] {
  const inFiles = differences.flatMap(({ kind, keys }) => (kind === 'file' ? keys : []));
  return differences.flatMap(({ kind, subject, keys }) => {
    if (kind === 'file') {
      const rows = table.rows.filter(({ file }) => file?.test(subject));
      return rows.length > 0 ? rows : table.otherFile(subject);
    }
    return keys.flatMap((name) => {
      const rows = table.rows.filter(({ key }) => key?.test(name));
      if (rows.length > 0) return rows;
      const isTold = inFiles.some((key) => isKeyWithin(name, key) || isKeyWithin(key, name));
      return { ...table.otherSetting(name, node), isLastResort: isTold };
    });
  });
}

export function faultEffects(before: ResolvedNode | undefined, after: ResolvedNode): Effect[] {
  if (after.faults.length === 0) {
    return before?.faults.length ? [{ text: 'reclass no longer refuses the node.' }] : [];
  }
  return after.faults
    .filter(({ message }) => !before?.faults.some((old) => old.message === message))
    .map(({ message }) => ({ text: `reclass now refuses the node. ${message}`, level: 'refused' }));
}

export function renderEffects(before: readonly Preview[], after: readonly Preview[]): Effect[] {
  const messagesOf = (files: readonly Preview[]): string[] =>
    files.flatMap(({ path, errors }) => errors.map(({ message }) => `${path} cannot be made. ${message}`));
  const old = new Set(messagesOf(before));
  return messagesOf(after).flatMap((text) => (old.has(text) ? [] : { text, level: 'refused' }));
}

const levels = ['refused', 'caution', undefined];

/** Each once, and the gravest first. */
export function distinctEffects(rows: readonly EffectRow[]): Effect[] {
  const said = rows.every(({ isLastResort }) => isLastResort)
    ? rows
    : rows.filter((row) => !row.isLastResort);
  return [
    ...new Map(said.map(({ text, level }) => [text, level ? { text, level } : { text }])).values(),
  ].sort((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level));
}
