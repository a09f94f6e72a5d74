import { Boxes } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Library, listModels } from '../../store/saving/library';
import { useSaveState } from '../../store/saving/save-state';
import { onMessage } from '../../store/saving/tabs';
import { Notice } from '../controls/notice';
import { EmptyState } from '../controls/states';
import { ModelRow } from './model-row';
import { PersistenceNotice } from './persistence-notice';
import styles from './recent-models.module.css';

export function RecentModels(): ReactNode {
  const [library, setLibrary] = useState<Library>();
  const refresh = (): void => void listModels().then(setLibrary);
  useEffect(() => {
    refresh();
    // The model that was just left may still be saving.
    const stops = [onMessage('changed', refresh), useSaveState.subscribe(refresh)];
    return () => stops.forEach((stop) => stop());
  }, []);
  if (!library) return <div aria-busy />;

  const { models, storageFailure } = library;
  return (
    <section className={styles.recent} aria-labelledby="recent-models">
      <h2 id="recent-models">Recent models</h2>
      {storageFailure && (
        <Notice tone="warning">
          {storageFailure} You can still work, but download a model before you close the tab.
        </Notice>
      )}
      {!storageFailure && models.length > 0 && <PersistenceNotice />}
      {models.length > 0 ? (
        <ul className={styles.list}>
          {models.map((listing) => (
            <ModelRow key={listing.id} listing={listing} onChange={refresh} />
          ))}
        </ul>
      ) : (
        <div className={styles.empty}>
          <EmptyState icon={Boxes} title="No models yet">
            Each model that you create or open is listed here.
          </EmptyState>
        </div>
      )}
    </section>
  );
}
