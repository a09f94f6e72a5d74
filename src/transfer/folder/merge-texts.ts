import { applyPatch, structuredPatch } from 'diff';

/** Both sides' changes to a file, unless they touch the same or neighbouring lines, or a side has no such file. */
export function mergeTexts(base?: string, ours?: string, theirs?: string): string | undefined {
  if (base === undefined || ours === undefined || theirs === undefined) return undefined;
  const replay = (changed: string, onto: string): string | false =>
    applyPatch(onto, structuredPatch('', '', base, changed, '', '', { context: 1 }), {
      autoConvertLineEndings: false,
    });
  const merged = replay(ours, theirs);
  // A patch may fit a wrong place among repeated lines, and then the two orders disagree.
  return merged !== false && merged === replay(theirs, ours) ? merged : undefined;
}
