import { FileArchive, FolderOpen, Layers } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useId } from 'react';
import { useModelStore } from '../../store/model-store';
import type { PickedFiles } from '../../transfer/open/read-source';
import { Button } from '../controls/button';
import { Menu } from '../controls/menu';
import { openPickedFolder } from './open-folder';
import { addLayers, openModel } from './opening';
import { pickedSource } from './sources';

interface Pickers {
  /** Hidden. They must be in the page for the two functions to work. */
  readonly inputs: ReactNode;
  readonly pickZip: () => void;
  readonly pickFolder: () => void;
}

export function usePickers(onPick: (getSource: () => PickedFiles) => void): Pickers {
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

/** Where the browser can write to a folder, the model is saved there. Elsewhere it is a copy. */
export function useModelPickers(): Pickers {
  const pickers = usePickers(openModel);
  return globalThis.showDirectoryPicker ? { ...pickers, pickFolder: openPickedFolder } : pickers;
}

export function OpenButton(): ReactNode {
  const disabled = useModelStore((state) => state.readOnly);
  const model = useModelPickers();
  const layers = usePickers(addLayers);
  const description = 'The system layer, or a formula';
  const items = [
    { label: 'Open a zip…', icon: FileArchive, onSelect: model.pickZip },
    { label: 'Open a folder…', icon: FolderOpen, onSelect: model.pickFolder },
    { label: 'Add classes from a zip…', description, icon: Layers, disabled, onSelect: layers.pickZip },
    { label: 'Add classes from a folder…', description, icon: Layers, disabled, onSelect: layers.pickFolder },
  ];
  return (
    <>
      <Menu trigger={<Button icon={FolderOpen}>Open</Button>} items={items} />
      {model.inputs}
      {layers.inputs}
    </>
  );
}
