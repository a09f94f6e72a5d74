import type { Option } from '../spec/input';
import type { Preview } from '../spec/preview';

/** By the id of a `ViewOption`. They change the preview, never the model. */
export type ViewChoices = Readonly<Record<string, string | undefined>>;

export interface ViewOption {
  readonly id: string;
  readonly label: string;
  /** The first holds while nothing is chosen. */
  readonly choices: readonly Option[];
}

/** A text that the preview can show for a node. */
export interface OfferedView extends Preview {
  readonly options?: readonly ViewOption[];
  /** Why each flag that the text leaves out is refused. */
  readonly refused?: readonly string[];
}

/** By name, which for a file is its path. Each is worked out only when it is shown. */
export type OfferedViews = ReadonlyMap<string, () => OfferedView | undefined>;
