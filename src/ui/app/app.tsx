import { lazy, type ReactNode } from 'react';
import { PanelBoundary } from '../controls/panel-boundary';
import { Toasts } from '../controls/toast';
import { Opener } from '../open/opener';
import { ConsentDialog } from '../review/consent-dialog';
import { useRoute } from '../route/route';
import { ModelLoader } from '../start/model-loader';
import { StartScreen } from '../start/start-screen';

const Wizard = lazy(() => import('../wizard/wizard'));
const EditorShell = lazy(() => import('../shell/editor-shell'));

function Page(): ReactNode {
  const page = useRoute((route) => route.page);
  switch (page) {
    case 'start':
      return <StartScreen />;
    case 'new':
      return <Wizard />;
    case 'model':
      return (
        <ModelLoader>
          <EditorShell />
        </ModelLoader>
      );
  }
}

export function App(): ReactNode {
  const page = useRoute((route) => route.page);
  return (
    <>
      <PanelBoundary key={page} name="The page">
        <Page />
      </PanelBoundary>
      <Opener />
      <ConsentDialog />
      <Toasts />
    </>
  );
}
