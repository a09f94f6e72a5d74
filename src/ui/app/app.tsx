import { lazy, type ReactNode } from 'react';
import { PanelBoundary } from '../controls/panel-boundary';
import { Toasts } from '../controls/toast';
import { useRoute } from '../shell/route';

const EditorShell = lazy(() => import('../shell/editor-shell'));

function Page(): ReactNode {
  const page = useRoute((route) => route.page);
  switch (page) {
    case 'start':
      return null; // SLOT start
    case 'new':
      return null; // SLOT wizard
    case 'model':
      return <EditorShell />; // SLOT loader around the shell
  }
}

export function App(): ReactNode {
  const page = useRoute((route) => route.page);
  return (
    <>
      <PanelBoundary key={page} name="The page">
        <Page />
      </PanelBoundary>
      <Toasts />
    </>
  );
}
