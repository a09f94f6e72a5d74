import { lazy, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { PanelBoundary } from '../controls/panel-boundary';
import { usePanes } from '../route/panes';
import { usePresentation } from '../route/presented';
import { useRoute } from '../route/route';
import { type SectionName, sections } from '../route/sections';
import { ProblemsBar } from './problems-bar';
import styles from '../controls/split.module.css';

const ProblemsPanel = lazy(() => import('../problems/problems-panel'));
const PreviewPane = lazy(() => import('../preview/preview-pane'));

const OverviewScreen = lazy(() => import('../overview/overview-screen'));
const ClusterScreen = lazy(() => import('../cluster/cluster-screen'));
const RacksScreen = lazy(() => import('../nodes/racks-screen'));
const NodesScreen = lazy(() => import('../nodes/nodes-screen'));
const PoolScreen = lazy(() => import('../nodes/pool-screen'));
const InterfacesScreen = lazy(() => import('../interfaces/interfaces-screen'));
const FormScreen = lazy(() => import('../forms/form-screen'));
const EngineScreen = lazy(() => import('../engine/engine-screen'));
const FilesScreen = lazy(() => import('../files/files-screen'));
const ReviewScreen = lazy(() => import('../review/review-screen'));
const OperationsScreen = lazy(() => import('../operations/operations-screen'));

const screens: Record<SectionName, ReactNode> = {
  overview: <OverviewScreen />,
  cluster: <ClusterScreen />,
  racks: <RacksScreen />,
  control: <NodesScreen role="control" />,
  compute: <NodesScreen role="compute" />,
  pool: <PoolScreen />,
  machines: <FormScreen form="machines" scopes="hosts" />,
  interfaces: <InterfacesScreen />,
  routes: <FormScreen form="routes" scopes="hosts" />,
  firewall: <FormScreen form="firewall" />,
  engine: <EngineScreen />,
  bgp: <FormScreen form="bgp" scopes="kubernetes" />,
  docker: <FormScreen form="docker" scopes="kubernetes" />,
  kubelet: <FormScreen form="kubelet" scopes="kubernetes" />,
  'sign-in': <FormScreen form="sign-in" />,
  addons: <FormScreen form="addons" />,
  files: <FilesScreen />,
  review: <ReviewScreen />,
  operations: <OperationsScreen />,
};

/** The section's screen, the preview beside it and the problems below. */
export function WorkArea(): ReactNode {
  const { shown, labelOf } = usePresentation();
  const section = useRoute((route) =>
    shown.includes(sections[route.section].parent ?? route.section) ? route.section : 'overview',
  );
  const panes = usePanes();
  return (
    <main className={styles.area}>
      <Group orientation="vertical" className={styles.panes}>
        <Panel id="editing" minSize={200}>
          <Group>
            <Panel id="form" minSize={400}>
              <div key={section} id="screen" className={styles.screen} tabIndex={-1}>
                <PanelBoundary name={labelOf(section)}>{screens[section]}</PanelBoundary>
              </div>
            </Panel>
            {panes.preview && sections[section].role && (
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
