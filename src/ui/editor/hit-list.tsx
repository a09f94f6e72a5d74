import { type ReactNode, useState } from 'react';
import type { Hit, Hits } from '../../language/hits';
import { shortFileName } from '../controls/short-file-name';
import { VirtualList } from '../controls/virtual-list';
import { countOf } from '../controls/words';
import { openPlace } from '../route/route';
import styles from './hit-list.module.css';

const keyOf = ({ file, line, column }: Hit): string => `${file}:${line}:${column}`;

/** Places in the model's files. Moving through them opens each. */
export function HitList({ label, found }: { readonly label: string; readonly found: Hits }): ReactNode {
  const { hits, isCut } = found;
  const [chosen, setChosen] = useState<string>();
  function open(hit: Hit): void {
    setChosen(keyOf(hit));
    openPlace(hit);
  }
  const files = new Set(hits.map(({ file }) => file)).size;
  const summary = `${isCut ? 'The first ' : ''}${countOf(hits.length, 'place')} in ${countOf(files, 'file')}`;
  return (
    <>
      <p className={styles.summary} role="status">
        {hits.length > 0 ? summary : 'Nothing found.'}
      </p>
      {hits.length > 0 && (
        <VirtualList
          label={label}
          items={hits}
          active={hits.findIndex((hit) => keyOf(hit) === chosen)}
          rowHeight={42}
          onMove={open}
          onChoose={open}
        >
          {({ file, line, excerpt: [before, match, after], isDefinition }) => (
            <span className={styles.hit} title={file}>
              <span className={styles.place}>
                {shortFileName(file)}:{line}
                {isDefinition && ' · defines it'}
              </span>
              <code>
                {before}
                <mark>{match}</mark>
                {after}
              </code>
            </span>
          )}
        </VirtualList>
      )}
    </>
  );
}
