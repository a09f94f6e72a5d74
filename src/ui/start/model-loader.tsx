import { DatabaseZap, FileQuestion, FileWarning } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useSaveState } from '../../store/saving/save-state';
import { closeSession, openSession } from '../../store/saving/session';
import { Button } from '../controls/button';
import { EmptyState, Loading } from '../controls/states';
import { downloadStored } from '../download/save-file';
import { navigate, useRoute } from '../route/route';
import styles from './model-loader.module.css';

const failures = {
  missing: { icon: FileQuestion, title: 'There is no such model in this browser' },
  unreadable: { icon: FileWarning, title: 'This model cannot be read' },
  unavailable: { icon: DatabaseZap, title: 'The model could not be loaded' },
};

/** Shows its children once the model that the route names is in the store, and keeps it saved. */
export function ModelLoader({ children }: { readonly children: ReactNode }): ReactNode {
  const id = useRoute((route) => route.modelId);
  const phase = useSaveState((state) => (state.id === id ? state.phase : 'loading'));
  const problem = useSaveState((state) => state.phase !== 'open' && state.problem);
  useEffect(() => {
    if (!id) return;
    void openSession(id);
    return () => void closeSession();
  }, [id]);
  if (!id) return null;
  if (phase === 'open') return children;
  if (phase === 'loading')
    return (
      <main className={styles.centred}>
        <Loading label="Opening the model…" />
      </main>
    );

  const actions = (
    <>
      {phase === 'unreadable' && (
        <Button variant="primary" onClick={() => downloadStored(id)}>
          Save the stored data
        </Button>
      )}
      <Button onClick={() => navigate({ page: 'start' })}>All models</Button>
    </>
  );
  return (
    <main className={styles.centred}>
      <h1 className="visually-hidden">Cluster Model Editor</h1>
      <EmptyState {...failures[phase]} actions={actions}>
        {problem ||
          'It has been deleted, or the link comes from another browser. To share a model, send its zip.'}
        {phase === 'unreadable' && ' It is left exactly as it is.'}
      </EmptyState>
    </main>
  );
}
