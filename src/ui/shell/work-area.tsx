import { lazy, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { PanelBoundary } from '../controls/panel-boundary';
import { usePanes } from '../route/panes';
import { useRoute } from '../route/route';
import { sections } from '../route/sections';
import { ProblemsBar } from './problems-bar';
import { screens } from './screens';
import styles from '../controls/split.module.css';

const ProblemsPanel = lazy(() => import('../problems/problems-panel'));
const PreviewPane = lazy(() => import('../preview/preview-pane'));

function CurrentScreen(): ReactNode {
  const section = useRoute((route) => route.section);
  const Screen = screens[section];
  return (
    <div key={section} id="screen" className={styles.screen} tabIndex={-1}>
      <PanelBoundary name={sections[section].label}>
        <Screen />
      </PanelBoundary>
    </div>
  );
}

/** The section's screen, the preview beside it and the problems below. */
export function WorkArea(): ReactNode {
  const layout = useRoute((route) => sections[route.section].layout);
  const panes = usePanes();
  return (
    <main className={styles.area}>
      <Group orientation="vertical" className={styles.panes}>
        <Panel id="editing" minSize={200}>
          <Group>
            <Panel id="form" minSize={400}>
              <CurrentScreen />
            </Panel>
            {panes.preview && layout !== 'full' && (
              <>
                <Separator className={styles.separator} aria-label="Width of the preview" />
                <Panel id="preview" minSize={320} defaultSize="44%" className={styles.pane}>
                  <PanelBoundary name="The preview">
                    <PreviewPane />
                  </PanelBoundary>
                </Panel>
              </>
            )}
          </Group>
        </Panel>
        {panes.problems && (
          <>
            <Separator className={styles.separator} aria-label="Height of the problems" />
            <Panel id="problems" minSize={120} defaultSize="32%" className={styles.pane}>
              <PanelBoundary name="The problems">
                <ProblemsPanel />
              </PanelBoundary>
            </Panel>
          </>
        )}
      </Group>
      <ProblemsBar />
    </main>
  );
}
