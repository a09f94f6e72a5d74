import { isBlock, printFlow } from '../../yaml/print';
import { pythonStr } from '../../yaml/python';
import { isList, type Mapping, type Path, type Value } from '../../yaml/value';

export interface PillarLine {
  readonly text: string;
  /** That of the innermost key or item on the line. */
  readonly path: Path;
}

// A control node of a large cluster has 10,000 lines, nearly all as they were before the edit.
const mostRemembered = 100_000;
const printed = new Map<string, string>();

function print(value: Value): string {
  if (typeof value !== 'string') return printFlow(value);
  let text = printed.get(value);
  if (text === undefined) {
    if (printed.size > mostRemembered) printed.clear();
    printed.set(value, (text = printFlow(value)));
  }
  return text;
}

/** A pillar as YAML, with its keys sorted as reclass prints them. `show` may replace each scalar. */
export function pillarLines(pillar: Mapping, show?: (value: Value, path: Path) => Value): PillarLine[] {
  const lines: PillarLine[] = [];

  /** `lead` begins the first line, and `margin` the others. */
  function visit(value: Value, path: Path, lead: string, margin: string): void {
    if (!isBlock(value))
      return void lines.push({ text: lead + print(show ? show(value, path) : value), path });
    if (isList(value)) {
      return value.forEach((item, index) =>
        visit(item, [...path, index], `${index ? margin : lead}- `, `${margin}  `),
      );
    }
    const entries = Array.from(value as Mapping, ([key, item]) => ({ name: pythonStr(key), key, item }));
    entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    entries.forEach(({ name, key, item }, index) => {
      const [own, head] = [[...path, name], `${index ? margin : lead}${print(key)}:`];
      if (!isBlock(item)) return visit(item, own, `${head} `, margin);
      lines.push({ text: head, path: own });
      const inner = isList(item) ? margin : `${margin}  `;
      visit(item, own, inner, inner);
    });
  }

  visit(pillar, [], '', '');
  return lines;
}

/** The line of a path, or of as much of it as there is; 0 where there is none. */
export function lineOfPath(lines: readonly PillarLine[], path: Path): number {
  if (path.length === 0) return 0;
  const index = lines.findIndex((line) => path.every((step, depth) => line.path[depth] === step));
  return index < 0 ? lineOfPath(lines, path.slice(0, -1)) : index + 1;
}
