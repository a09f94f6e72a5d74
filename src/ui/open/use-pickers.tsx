import { type ChangeEvent, type ReactNode, useId } from 'react';
import type { Source } from '../../transfer/open/read-source';
import { pickedSource } from './sources';

interface Pickers {
  /** Hidden. They must be in the page for the two functions to work. */
  readonly inputs: ReactNode;
  readonly pickZip: () => void;
  readonly pickFolder: () => void;
}

export function usePickers(onPick: (getSource: () => Source) => void): Pickers {
  const [zipId, folderId] = [useId(), useId()];
  function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])];
    // Or else picking the same file again would be no change.
    target.value = '';
    onPick(() => pickedSource(files));
  }
  return {
    inputs: (
      <>
        <input id={zipId} hidden type="file" accept=".zip,application/zip" onChange={onChange} />
        <input id={folderId} hidden type="file" {...{ webkitdirectory: '' }} onChange={onChange} />
      </>
    ),
    pickZip: () => document.getElementById(zipId)?.click(),
    pickFolder: () => document.getElementById(folderId)?.click(),
  };
}
