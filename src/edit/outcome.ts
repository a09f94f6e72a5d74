import type { Model } from '../project/model';
import type { FileEdits, Place } from '../reclass/files';

/** Something that the user should know about a change, with the place that it concerns. */
export interface Note {
  readonly message: string;
  readonly place?: Place;
  /** Whether the user must agree to this before the change is made. */
  readonly needsConsent?: boolean;
}

export interface Accepted {
  readonly ok: true;
  /** Names the undo step, such as "Add cmp03". */
  readonly label: string;
  readonly edits: FileEdits;
  /** The cluster to show afterwards, where the change renames or clones one. */
  readonly cluster?: string;
  readonly tables?: Partial<Model>;
  readonly notes: readonly Note[];
}

export interface Refused extends Note {
  readonly ok: false;
  /** Whether the user said no, so that there is no fault to report. */
  readonly isDeclined?: boolean;
}

export type Outcome = Accepted | Refused;

/** Thrown inside a change that cannot be made safely. The whole change is then dropped. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

/** Refuses the change if there is a problem. */
export function refuseIf(problem: string | false | undefined): void {
  if (problem) throw new Refusal(problem);
}
