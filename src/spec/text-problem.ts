import { formats } from './formats';
import type { Key } from './key';

/** What to type in place of a text, or of one of the items that it joins, where it lacks its key's format. */
export function textProblem({ type, format, noun, parts }: Key, text: string): string | undefined {
  if (type !== 'text') return undefined;
  const problemOf = (item: string): string | undefined => {
    const [start, part] = Object.entries(parts ?? {}).find(([each]) => item.startsWith(each)) ?? [];
    return start && part ? textProblem(part, item.slice(start.length)) : format && formats[format](item);
  };
  return (noun || parts ? text.split(',').filter(Boolean) : [text]).map(problemOf).find(Boolean);
}
