import { clusterOfFile, servesEveryCluster } from '../project/class-names';
import { resolvedFor } from '../project/file-context';
import { nearestFiles } from '../project/list-files';
import { mentionsIn } from '../project/mentions';
import { isYamlPath } from '../project/paths';
import type { Project } from '../project/project';
import type { Place } from '../reclass/files';
import type { Path } from '../yaml/value';
import { collectHits, type Hits, type Match } from './hits';
import type { Span } from './secret-spans';
import { type Caret, type Named, symbolAt, symbolOf } from './symbol-at';
import { winningPlace } from './why';

const startsWith = (path: Path, start: Path): boolean =>
  start.every((step, index) => String(step) === String(path[index]));

/** What finds a symbol's mentions in a file. It parses only files that could hold one. */
function finderOf(project: Project, caret: Caret, sought: Named): (text: string, file: string) => Match[] {
  const pillar = resolvedFor(project, caret)?.parameters;
  const word = String(sought.kind === 'class' ? sought.name.split('.').at(-1) : sought.path.at(-1));
  function isMatch(symbol: Named): boolean {
    if (symbol.kind === 'class' || sought.kind === 'class') {
      return symbol.kind === 'class' && sought.kind === 'class' && symbol.name === sought.name;
    }
    // A reference to a part of a mapping uses that mapping.
    return (
      startsWith(symbol.path, sought.path) &&
      (symbol.kind === 'reference' || symbol.path.length === sought.path.length)
    );
  }
  return (text, file) => {
    if (!isYamlPath(file) || !text.includes(word)) return [];
    return mentionsIn(text)
      .filter((mention) => (mention.kind === 'class') === (sought.kind === 'class'))
      .map((mention) => symbolOf(project, file, mention, pillar))
      .filter(isMatch)
      .map(({ span, kind }) => ({ ...span, isDefinition: kind === 'key' }));
  };
}

/** Another cluster's parameter of the same name is another parameter, unless the node merges its file. */
function filesInReach(project: Project, caret: Caret): [file: string, text: string][] {
  const home = clusterOfFile(caret.file) ?? project.cluster;
  const merged = new Set(resolvedFor(project, caret)?.mergeOrder);
  // What a shared class sets or uses concerns every cluster.
  const isShared = servesEveryCluster(caret.file);
  return nearestFiles(project).filter(
    ([file]) => isShared || (clusterOfFile(file) ?? home) === home || merged.has(file),
  );
}

/** Every place that names the class at the caret, or that sets or uses its parameter. */
export function findUses(project: Project, caret: Caret): Hits | undefined {
  const className = project.inventory.classNameOf(caret.file);
  const span = { line: caret.line, column: caret.column, endColumn: caret.column };
  // Away from any name, the question is who includes this file.
  const symbol =
    symbolAt(project, caret) ??
    (className === undefined ? undefined : { kind: 'class' as const, name: className, span });
  if (!symbol) return undefined;
  const title = symbol.kind === 'class' ? symbol.name : symbol.path.join(':');
  const files = symbol.kind === 'class' ? nearestFiles(project) : filesInReach(project, caret);
  const found = collectHits(title, files, finderOf(project, caret, symbol), caret.revealSecrets);
  return { ...found, hits: found.hits.toSorted((a, b) => Number(b.isDefinition) - Number(a.isDefinition)) };
}

function placeOf(project: Project, caret: Caret, symbol: Named): Place | undefined {
  if (symbol.kind === 'class') {
    const file = project.inventory.classFile(symbol.name);
    return file === undefined ? undefined : { file, line: 1 };
  }
  const node = resolvedFor(project, caret);
  const winner = node && winningPlace(project, node, symbol.path);
  if (winner) return winner;
  const find = finderOf(project, caret, symbol);
  for (const [file, text] of filesInReach(project, caret)) {
    const match = find(text, file).find(({ isDefinition }) => isDefinition);
    if (match) return { file, line: match.line };
  }
  return undefined;
}

/** A class's file, or the place whose value wins on the node; failing that, any that sets the parameter. */
export function findDefinition(project: Project, caret: Caret): { span: Span; place: Place } | undefined {
  const symbol = symbolAt(project, caret);
  const place = symbol && placeOf(project, caret, symbol);
  return place && { span: symbol.span, place };
}
