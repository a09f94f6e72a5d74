import type { Path, Value } from '../value';

export interface SetEdit {
  /** Missing parents are created. Of a collection, only the parts that differ are rewritten. */
  readonly set: Path;
  readonly value: Value;
  /** Written above the key if it is new. An empty line in it gives a blank line. */
  readonly comment?: string;
  /** The sibling that a new key follows. Without one it goes last. */
  readonly after?: string;
}

export interface RemoveEdit {
  /** Parents that this empties go too. A path that leads nowhere is no error. */
  readonly remove: Path;
  /** Also removes the comment lines directly above the key. */
  readonly withComment?: boolean;
}

export interface AppendEdit {
  readonly append: Path;
  readonly value: Value;
  readonly index?: number;
}

export interface RenameEdit {
  readonly rename: Path;
  readonly to: string;
}

export type YamlEdit = SetEdit | RemoveEdit | AppendEdit | RenameEdit;

/** An edit that cannot be made safely. */
export class YamlEditError extends Error {
  constructor(
    message: string,
    /** Where in the text the cause lies, if that is known. */
    readonly offset = 0,
  ) {
    super(message);
  }
}
