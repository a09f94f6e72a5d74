import type { ReactNode } from 'react';
import type { Place } from '../../reclass/files';
import { openPlace } from '../route/route';
import { shortFileName } from './short-file-name';
import styles from './place-link.module.css';

/** Opens a file at a line. */
export function PlaceLink({ place }: { readonly place: Place }): ReactNode {
  return (
    <button
      type="button"
      className={styles.link}
      title={`Open ${place.file} at line ${place.line}`}
      onClick={() => openPlace(place)}
    >
      {shortFileName(place.file)}:{place.line}
    </button>
  );
}
