/** A line of YAML as its indentation shows it. */
export interface OutlinedLine {
  /** The keys above it, as written. List items add none. */
  readonly parents: readonly string[];
  readonly key: string | undefined;
  readonly isItem: boolean;
  /** Its value starts here, counting from 0. */
  readonly valueStart: number;
  /** The line belongs to a `|` or `>` text, which the last of `parents` holds. */
  readonly inBlock: boolean;
}

const shape = /^( *)((?:-(?: +|$))*)(?:("[^"]*"|'[^']*'|[^\s#"'[{](?:(?! #).)*?):(?: +|$))?/;

/** This needs no parser, so it also reads a file that is half typed, and is quick enough for the page. */
export function outlineLines(lines: readonly string[]): OutlinedLine[] {
  const open: { indent: number; path: readonly string[]; isBlock: boolean }[] = [];
  const pathAbove = (indent: number): readonly string[] =>
    open.findLast((parent) => parent.indent < indent)?.path ?? [];

  return lines.map((line) => {
    const [head = '', margin = '', dashes = '', writtenKey] = shape.exec(line) ?? [];
    const isBlank = line.trim() === '';
    const last = open.at(-1);
    if (last?.isBlock && (isBlank || margin.length > last.indent)) {
      return { parents: last.path, key: undefined, isItem: false, valueStart: margin.length, inBlock: true };
    }
    const indent = margin.length + dashes.length;
    const parents = pathAbove(indent);
    const key = writtenKey?.replace(/^(["'])(.*)\1$/, '$2');
    if (!isBlank && line[margin.length] !== '#') {
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      const isBlock = /^[|>]/.test(line.slice(head.length));
      if (key !== undefined) open.push({ indent, path: [...parents, key], isBlock });
    }
    return { parents, key, isItem: dashes !== '', valueStart: head.length, inBlock: false };
  });
}

/** The lines as an editor numbers them. */
export function splitLines(text: string): string[] {
  return text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
}
