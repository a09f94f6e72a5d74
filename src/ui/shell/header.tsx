import { PanelRight, Redo2, Search, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { redoLastStep, undoLastStep } from '../../store/drafts';
import { useFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { Button, IconButton } from '../controls/button';
import { Logo } from '../controls/logo';
import { ThemeButton } from '../controls/theme-button';
import { DownloadButton } from '../download/download-button';
import { SaveButton } from '../folder/save-button';
import { OpenButton } from '../open/pickers';
import { showPreview, usePanes } from '../route/panes';
import { useRoute } from '../route/route';
import { sections } from '../route/sections';
import { SaveStatus } from './save-status';
import { modifierLabel } from './use-shortcuts';
import styles from './header.module.css';

function HistoryButtons(): ReactNode {
  const toUndo = useModelStore((state) => (state.readOnly ? undefined : state.past.at(-1)?.label));
  const toRedo = useModelStore((state) => (state.readOnly ? undefined : state.future.at(-1)?.label));
  return (
    <div className={styles.cluster}>
      <IconButton
        icon={Undo2}
        label="Undo"
        title={toUndo ? `Undo: ${toUndo} (${modifierLabel}+Z)` : 'Nothing to undo'}
        disabled={!toUndo}
        onClick={undoLastStep}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        title={toRedo ? `Redo: ${toRedo} (${modifierLabel}+Shift+Z)` : 'Nothing to redo'}
        disabled={!toRedo}
        onClick={redoLastStep}
      />
    </div>
  );
}

export function Header({ onOpenPalette }: { readonly onOpenPalette: () => void }): ReactNode {
  const name = useModelStore((state) => state.name);
  const hasFolder = useFolder((folder) => folder.name !== undefined);
  const hasPreview = useRoute((route) => sections[route.section].role !== undefined);
  const showsPreview = usePanes((panes) => panes.preview);
  return (
    <header className={styles.header}>
      <Button className={styles.skip} onClick={() => document.getElementById('screen')?.focus()}>
        Skip to the content
      </Button>
      <a className={styles.home} href="#/" aria-label="All models" title="All models">
        <Logo />
      </a>
      <span className={styles.name} title={name}>
        {name}
      </span>
      <SaveStatus />
      <HistoryButtons />
      <button
        type="button"
        className={styles.palette}
        aria-keyshortcuts="Control+K Meta+K"
        onClick={onOpenPalette}
      >
        <Search aria-hidden /> Go to… <kbd aria-hidden>{modifierLabel} K</kbd>
      </button>
      <div className={styles.cluster}>
        <IconButton
          icon={PanelRight}
          label="Show the preview"
          disabled={!hasPreview}
          aria-pressed={hasPreview && showsPreview}
          onClick={() => showPreview(!showsPreview)}
        />
        <ThemeButton />
      </div>
      <OpenButton />
      <DownloadButton variant={hasFolder ? 'secondary' : 'primary'} />
      {hasFolder && <SaveButton shortcut={`${modifierLabel}+S`} />}
    </header>
  );
}
