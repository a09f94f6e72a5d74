import type { ReactNode } from 'react';
import type { Place } from '../../reclass/files';
import { openPlace } from '../shell/route';
import styles from './place-link.module.css';

/** `kubernetes/init.yml` for a file of a cluster, and `system/docker/host.yml` for one of a layer. */
export function shortFileName(file: string): string {
  return file.replace(/^classes\/(cluster\/[^/]+\/)?|^nodes\/(_generated\/)?/, '');
}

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
