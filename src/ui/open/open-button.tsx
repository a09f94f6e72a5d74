import { FileArchive, FolderOpen, Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useModelStore } from '../../store/model-store';
import { Button } from '../controls/button';
import { Menu } from '../controls/menu';
import { addLayers, openModel } from './opening';
import { usePickers } from './use-pickers';

export function OpenButton(): ReactNode {
  const disabled = useModelStore((state) => state.readOnly);
  const model = usePickers(openModel);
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
