import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { watchFindings } from '../../store/findings-store';
import { watchFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { PanelBoundary } from '../controls/panel-boundary';
import { usePresentation, WithPresentation } from '../route/presented';
import { useRoute } from '../route/route';
import { Header } from './header';
import { ModelBanners } from './model-banners';
import { Navigation } from './navigation';
import { useShortcuts } from './use-shortcuts';
import { WorkArea } from './work-area';
import styles from './editor-shell.module.css';

const CommandPalette = lazy(() => import('./command-palette'));

function Title(): ReactNode {
  const name = useModelStore((state) => state.name);
  const label = usePresentation().labelOf(useRoute((route) => route.section));
  return <title>{`${label} · ${name} · Cluster Model Editor`}</title>;
}

/** The window around an open model. */
export default function EditorShell(): ReactNode {
  const [isPaletteOpen, setPaletteOpen] = useState(false);
  useEffect(() => watchFindings(), []);
  const id = useModelStore((state) => state.id);
  useEffect(() => (id ? watchFolder(id) : undefined), [id]);
  useShortcuts(setPaletteOpen);

  return (
    <div className={styles.shell}>
      <Header onOpenPalette={() => setPaletteOpen(true)} />
      <ModelBanners />
      <div className={styles.body}>
        <PanelBoundary name="The model">
          <WithPresentation>
            <Title />
            <Navigation />
            <WorkArea />
            <Suspense>{isPaletteOpen && <CommandPalette onClose={() => setPaletteOpen(false)} />}</Suspense>
          </WithPresentation>
        </PanelBoundary>
      </div>
    </div>
  );
}
