import { Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { Button } from '../controls/button';
import { Spinner } from '../controls/states';
import { countOf } from '../controls/words';
import { save, useSaving, useUnsavedCount } from './save';

export function SaveButton({ shortcut }: { readonly shortcut: string }): ReactNode {
  const name = useFolder((folder) => folder.name);
  const readOnly = useModelStore((state) => state.readOnly);
  const isBusy = useSaving((saving) => saving.isBusy);
  const count = useUnsavedCount();
  return (
    <Button
      variant="primary"
      disabled={readOnly}
      aria-keyshortcuts="Control+S Meta+S"
      title={`Write ${countOf(count, 'changed file')} to ${name} (${shortcut})`}
      onClick={() => void save()}
    >
      {isBusy ? <Spinner /> : <Save aria-hidden />} Save
    </Button>
  );
}
