import type { Entry } from '../../transfer/entries';
import type { FolderChange } from '../../transfer/folder/folder-change';
import type { PickedFiles } from '../../transfer/open/read-source';

/** The folder on disk that a model is saved in. Each function rejects with a message for the user. */
export interface Folder {
  /** Whether a new file gets the permissions that a change asks for. */
  readonly setsModes: boolean;
  /** A text that changes whenever a file does. */
  stamp(): Promise<string>;
  read(): Promise<PickedFiles>;
  entry(path: string): Promise<Entry | undefined>;
  write(changes: readonly FolderChange[]): Promise<void>;
  /** Has the browser ask the user, which it does only just after a click or a key. */
  allow?(mode: 'read' | 'readwrite'): Promise<void>;
}
