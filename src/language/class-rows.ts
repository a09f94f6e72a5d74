import type { Project } from '../project/project';
import { classTree, type ClassTreeEntry } from '../reclass/class-tree';
import type { Place } from '../reclass/files';

export interface ClassRow {
  readonly name: string;
  readonly depth: number;
  /** Its file, or the line that lists it where it has none. */
  readonly place: Place;
  /** Its place in the merge order, counting from 1. */
  readonly step?: number;
  readonly status?: Exclude<ClassTreeEntry['status'], 'merged'> | 'stand-in';
}

/** A node's class tree from the top down, starting with the node itself. */
export function classRows(project: Project, args: { node: string }): ClassRow[] {
  const node = project.resolve(args.node);
  function rowsOf({ name, file, listedAt, status, children }: ClassTreeEntry, depth: number): ClassRow[] {
    const place = file === undefined ? listedAt : { file, line: 1 };
    if (status !== 'merged') return [{ name, depth, place, status }];
    const step = node.mergeOrder.indexOf(place.file) + 1;
    const row: ClassRow = {
      name,
      depth,
      place,
      step,
      ...(project.isStandIn(place.file) && { status: 'stand-in' }),
    };
    return [row, ...children.flatMap((child) => rowsOf(child, depth + 1))];
  }
  const { name, file } = node;
  const children = classTree(project.inventory, node);
  return rowsOf({ name, file, listedAt: { file, line: 1 }, status: 'merged', children }, 0);
}
