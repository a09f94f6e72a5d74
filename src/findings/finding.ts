import type { Place } from '../reclass/files';
import type { Path } from '../yaml/value';

/** An error means that the model will not resolve, compile or start. */
export type Severity = 'error' | 'warning';

/** One cause, however many nodes it reaches. The place is where the user should change it. */
export interface Finding extends Place {
  /** The same for the same cause from one check to the next. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly nodes: readonly string[];
  /** The pillar key concerned, by which a form finds the findings on its fields. */
  readonly path?: Path;
  /** `path` and every other key that the cause reaches or that it came through. */
  readonly paths?: readonly Path[];
  /** What the fix would do, where there is one. */
  readonly fixLabel?: string;
  /** The fix needs no decision, so it may be applied along with others. */
  readonly isFixSafe?: boolean;
  /** The line is the user's own, so a comment on it can silence the rule. */
  readonly canSilence?: boolean;
}
