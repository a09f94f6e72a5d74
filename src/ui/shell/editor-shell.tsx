import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { watchFindings } from '../../store/findings-store';
import { useModelStore } from '../../store/model-store';
import { ModelBanners } from '../start/model-banners';
import { Header } from './header';
import { Navigation } from './navigation';
import { useRoute } from './route';
import { sections } from './sections';
import { useShortcuts } from './use-shortcuts';
import { WorkArea } from './work-area';
import styles from './editor-shell.module.css';

const CommandPalette = lazy(() => import('./command-palette'));

/** The window around an open model. */
export default function EditorShell(): ReactNode {
  const name = useModelStore((state) => state.name);
  const section = useRoute((route) => route.section);
  const [isPaletteOpen, setPaletteOpen] = useState(false);
  useEffect(() => watchFindings(), []);
  useShortcuts(setPaletteOpen);

  return (
    <div className={styles.shell}>
      <title>{`${sections[section].label} · ${name} · Cluster Model Editor`}</title>
      <Header onOpenPalette={() => setPaletteOpen(true)} />
      <ModelBanners />
      <div className={styles.body}>
        <Navigation />
        <WorkArea />
      </div>
      <Suspense>{isPaletteOpen && <CommandPalette onClose={() => setPaletteOpen(false)} />}</Suspense>
    </div>
  );
}
