import { childLines, isBlock, printFlow, printScalar, valueLines } from '../print';
import type { SourceNode } from '../source';
import { isList, isMapping, type Value } from '../value';
import type { SourceText } from './source-text';

/** Where a value stands. `start` is that of its key or dash, and `keyEnd` is set under a key. */
export interface Slot {
  readonly start: number;
  readonly keyEnd?: number;
  readonly inFlow: boolean;
}

const anchorsAndTags = /([ \t]+[&!]\S*)*/y;

/** Writes a value in place of a node, keeping the comment at the end of its line. */
export function spliceValue(source: SourceText, node: SourceNode, slot: Slot, value: Value): void {
  if (slot.inFlow) {
    if (node.start < node.end) source.replace(node.start, node.end, inline(source, node, value, true));
    else source.replace(slot.keyEnd ?? node.start, node.end, `: ${printFlow(value, true)}`);
    return;
  }
  const head = slot.keyEnd === undefined ? slot.start + 1 : source.skip(/\s*:/y, slot.keyEnd);
  const column = source.column(slot.start);
  const onOwnLines = node.start >= source.nextLine(head);
  const headEnd = Math.max(source.skip(anchorsAndTags, head), onOwnLines ? head : node.end);
  const wasBlock = (node.kind === 'mapping' || node.kind === 'list') && !node.flow;

  if (
    !isBlock(value) &&
    !wasBlock &&
    node.start < node.end &&
    !source.text.slice(head, node.start).includes('!')
  ) {
    source.replace(node.start, node.end, inline(source, node, value, false));
    return;
  }
  if (!isBlock(value)) source.replace(head, headEnd, ` ${inline(source, node, value, false)}`);
  else if (slot.keyEnd === undefined) {
    const margin = source.lineBreak + ' '.repeat(column + 2);
    source.replace(head, headEnd, ` ${valueLines(value, source.layout).join(margin)}`);
  } else {
    source.replace(head, headEnd, '');
    const below = onOwnLines ? source.lineStart(node.start) : source.nextLine(headEnd);
    source.insertLines(below, childLines(value, source.layout), column);
  }
  if (onOwnLines) source.replace(source.lineStart(node.start), source.nextLine(node.end), '');
}

function inline(source: SourceText, node: SourceNode, value: Value, inFlow: boolean): string {
  if (isList(value) || isMapping(value)) return printFlow(value);
  const isCapitalised = /^(True|False)$/.test(source.text.slice(node.start, node.end));
  if (isCapitalised && typeof value === 'boolean') return value ? 'True' : 'False';
  const style = node.kind === 'scalar' ? node.style : undefined;
  return printScalar(value, { inFlow, quotes: style === 'single' || style === 'double' ? style : undefined });
}
