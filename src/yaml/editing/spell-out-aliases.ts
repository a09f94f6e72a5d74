import { printFlow } from '../print';
import type { Range, SourceAlias, SourceNode } from '../source';
import { isMapping, type Scalar, type Value } from '../value';
import type { SourceText } from './source-text';

/** An edit changes one value. So where it changes an anchored one, each alias keeps the old. */
export function spellOutAliases(source: SourceText, root: SourceNode): void {
  if (!source.text.includes('*')) return;
  const splices = [...source.splices];
  const isRewritten = (alias: Range): boolean =>
    splices.some(({ start, end }) => start <= alias.start && alias.end <= end);
  const isTouched = (target: Range): boolean =>
    splices.some(
      ({ start, end }) => start <= source.nextLine(target.end) && end >= source.lineStart(target.start),
    );
  for (const alias of aliasesIn(root)) {
    if (isRewritten(alias) || !isTouched(alias.target)) continue;
    source.replace(alias.start, alias.end, printFlow(valueOf(alias), true));
  }
}

function aliasesIn(node: SourceNode): SourceAlias[] {
  if (node.kind === 'list') return node.items.flatMap(aliasesIn);
  if (node.kind === 'mapping') return node.entries.flatMap((entry) => aliasesIn(entry.value));
  return node.kind === 'alias' ? [node] : [];
}

function valueOf(node: SourceNode): Value {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'alias') return valueOf(node.target);
  if (node.kind === 'list') return node.items.map(valueOf);
  const isMerge = (key: SourceNode): boolean =>
    key.kind === 'scalar' && key.style === 'plain' && key.value === '<<';
  const merged = node.entries
    .filter(({ key }) => isMerge(key))
    .flatMap(({ value }) => [valueOf(value)].flat().reverse() as Value[])
    .flatMap((mapping) => (isMapping(mapping) ? [...mapping] : []));
  const own = node.entries
    .filter(({ key }) => !isMerge(key))
    .map(({ key, value }): [Scalar, Value] => [valueOf(key) as Scalar, valueOf(value)]);
  return new Map([...merged, ...own]);
}
