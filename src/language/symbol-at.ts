import { expandClassName, foreignPillar, referencePath, resolvedFor } from '../project/file-context';
import { type Mention, mentionsIn } from '../project/mentions';
import type { Project } from '../project/project';
import { absoluteClassName } from '../reclass/entity';
import { positionAt } from '../yaml/locate';
import type { Range } from '../yaml/source';
import type { Path, Value } from '../yaml/value';
import type { Span } from './secret-spans';

/** Lines and columns count from 1. */
export interface Caret {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The node on which references are resolved; by default one that includes the file. */
  readonly node?: string;
  readonly revealSecrets?: boolean;
}

export type Named = { readonly span: Span } & (
  | { readonly kind: 'class'; readonly name: string }
  | { readonly kind: 'reference' | 'key'; readonly path: Path }
);

/** A range that runs over several lines keeps its first. */
function spanOf(text: string, { start, end }: Range): Span {
  const { line, column } = positionAt(text, start);
  return { line, column, endColumn: column + text.slice(start, end).search(/[\r\n]|$/) };
}

export function symbolOf(project: Project, file: string, mention: Mention, pillar: Value | undefined): Named {
  const span = spanOf(project.inventory.files.get(file) ?? '', mention);
  switch (mention.kind) {
    case 'key':
      return { kind: 'key', span, path: mention.path };
    case 'reference':
      return { kind: 'reference', span, path: referencePath(mention.name, pillar) };
    case 'class':
      return {
        kind: 'class',
        span,
        name: absoluteClassName(
          expandClassName(
            mention.name,
            (/[$<]/.test(mention.name) && foreignPillar(project, file)) || pillar,
          ),
          project.inventory.classNameOf(file) ?? '',
        ),
      };
  }
}

/** What the caret is on. Inside a `${…}` that is the innermost reference. */
export function symbolAt(project: Project, caret: Caret): Named | undefined {
  const text = project.inventory.files.get(caret.file) ?? '';
  const mention = mentionsIn(text).find((each) => {
    const { line, column, endColumn } = spanOf(text, each);
    return line === caret.line && column <= caret.column && caret.column <= endColumn;
  });
  return mention && symbolOf(project, caret.file, mention, resolvedFor(project, caret)?.parameters);
}
