import { withoutMarks } from '../reclass/key-marks';
import { keyText } from '../yaml/locate';
import type { SourceNode, SourceScalar } from '../yaml/source';
import type { Path } from '../yaml/value';

type Visit = (node: SourceNode, path: Path) => void;

/** Visits every value as it is written. The path is reused, so copy it to keep it. */
export function visitSource(
  node: SourceNode | undefined,
  visit: Visit,
  path: (string | number)[] = [],
): void {
  if (!node) return;
  visit(node, path);
  if (node.kind === 'scalar') return;
  const descend = (step: string | number, child: SourceNode): void => {
    path.push(step);
    visitSource(child, visit, path);
    path.pop();
  };
  if (node.kind === 'list') node.items.forEach((item, index) => descend(index, item));
  if (node.kind === 'mapping') for (const { key, value } of node.entries) descend(keyText(key) ?? '', value);
}

export function scalarsWhere(
  root: SourceNode | undefined,
  test: (scalar: SourceScalar) => boolean,
): [SourceScalar, Path][] {
  const found: [SourceScalar, Path][] = [];
  visitSource(root, (node, path) => {
    if (node.kind === 'scalar' && test(node)) found.push([node, [...path]]);
  });
  return found;
}

/** The pillar key that an entry of a file sets. */
export function keySetBy(sourcePath: Path): Path | undefined {
  if (sourcePath[0] !== 'parameters') return undefined;
  return withoutMarks(sourcePath.slice(1));
}
