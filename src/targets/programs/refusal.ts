import { nearest } from '../../findings/nearest';
import type { RuleProblem } from '../../findings/rule';
import { suggesting } from '../../findings/wording';
import type { Path, Value } from '../../yaml/value';
import { isExact, lifetimeOf, type TableName } from './tables';

/** What a program of Kubernetes would say against a setting. Its paths start at the checked value. */
export interface UpstreamRefusal extends Pick<
  RuleProblem,
  'message' | 'related' | 'isAboutKey' | 'severity'
> {
  readonly topic: 'field' | 'value' | 'conflict' | 'gate' | 'flag' | 'mark';
  readonly path: Path;
  /** The name that the key was probably meant to have. */
  readonly meantName?: string;
  /** The same value in the type that the program takes. */
  readonly meantValue?: Value;
}

export interface Absence {
  readonly table: TableName;
  readonly minor: number;
  /** The row that the name would have in the table. */
  readonly row: string;
  /** The names that the version has in its place. */
  readonly others: Iterable<string>;
}

/** Ends a sentence that says that a version lacks a name. It is only a warning where that version was not read. */
export function explainAbsence(
  start: string,
  name: string,
  { table, minor, row, others }: Absence,
): Pick<UpstreamRefusal, 'message' | 'severity' | 'meantName'> {
  const { added, removed } = lifetimeOf(table, row);
  if (added && added > minor) return { message: `${start}: it came with 1.${added}.` };
  if (removed) return { message: `${start}: it was removed in 1.${removed}.` };
  const near = nearest(name, others);
  const message = start + suggesting(near?.name);
  if (isExact(table, minor) || near?.isCertain) return { message, meantName: near?.name };
  const doubt = `Our list for 1.${minor} may be incomplete.`;
  return { message: `${message} ${doubt}`, meantName: near?.name, severity: 'warning' };
}
