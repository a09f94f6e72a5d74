import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { watchFindings } from '../../store/findings-store';
import { useModelStore } from '../../store/model-store';
import { useRoute } from '../route/route';
import { sections } from '../route/sections';
import { Header } from './header';
import { ModelBanners } from './model-banners';
import { Navigation } from './navigation';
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
