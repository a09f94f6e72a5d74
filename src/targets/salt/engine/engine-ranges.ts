import { parseCidr } from '../../../net/subnet';
import type { EngineUse } from '../../../spec/engine';
import type { ServingRange } from '../../../spec/node-spec';

/** The well-formed ranges that the engines hand out, each once. */
export function engineRanges(uses: readonly EngineUse[]): ServingRange[] {
  const all = uses.flatMap(({ ranges }) => ranges);
  return all.flatMap(({ kind, text, path }, index) => {
    const value = parseCidr(text);
    const isFirst = all.findIndex((other) => other.kind === kind && other.text === text) === index;
    return value && isFirst ? { kind: kind === 'pod range' ? 'pods' : 'public', value, path } : [];
  });
}
