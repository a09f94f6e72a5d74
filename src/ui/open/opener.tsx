import { FolderInput } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { ProgressBar } from '../controls/states';
import { addLayers, cancelOpening, openModel, useOpening } from './opening';
import { droppedSource } from './sources';
import styles from './opening.module.css';

const OpeningDialog = lazy(() => import('./opening-dialog'));

/** An element with this attribute takes what is dropped on it as layers for the open model. */
export const takesLayers = { 'data-takes-layers': '' };

type DropUse = 'model' | 'layers';

function dropUseOf({ dataTransfer, target, defaultPrevented }: DragEvent): DropUse | undefined {
  const element = target instanceof Element ? target : undefined;
  if (defaultPrevented || !dataTransfer?.types.includes('Files') || element?.closest('[role=dialog]'))
    return undefined;
  return element?.closest('[data-takes-layers]') ? 'layers' : 'model';
}

function useDrops(): DropUse | undefined {
  const [hovering, setHovering] = useState<DropUse>();
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void =>
      addEventListener(type, listener, { signal: listening.signal });
    // Unless the default is prevented, the browser leaves the page to show the file.
    const keepPage = (event: DragEvent): void =>
      void (event.dataTransfer?.types.includes('Files') && event.preventDefault());
    on('dragover', (event) => {
      setHovering(dropUseOf(event));
      keepPage(event);
    });
    on('dragleave', (event) => event.relatedTarget ?? setHovering(undefined));
    on('drop', (event) => {
      const [purpose, { dataTransfer }] = [dropUseOf(event), event];
      setHovering(undefined);
      keepPage(event);
      if (purpose && dataTransfer)
        (purpose === 'model' ? openModel : addLayers)(() => droppedSource(dataTransfer));
    });
    return () => listening.abort();
  }, []);
  return hovering;
}

/** Takes a zip or a folder that is dropped anywhere on the page, and shows how any opening goes. */
export function Opener(): ReactNode {
  const hovering = useDrops();
  const opening = useOpening();
  return (
    <>
      {hovering && (
        <div className={styles.drop}>
          <p>
            <FolderInput aria-hidden />{' '}
            {hovering === 'model' ? 'Drop to open the model' : 'Drop to add its classes'}
          </p>
        </div>
      )}
      {opening?.step === 'reading' && (
        <section className={styles.reading} aria-label="Opening">
          <ProgressBar label="Reading the files…" progress={opening.progress} onCancel={cancelOpening} />
        </section>
      )}
      <Suspense>{opening && opening.step !== 'reading' && <OpeningDialog opening={opening} />}</Suspense>
    </>
  );
}
