import type { ReactNode } from 'react';
import { rangeOptions } from '../../targets/cluster-options';
import type { TablePreview } from '../../transfer/csv/preview-table';
import type { Attempt } from '../../views/attempt';
import { Notice } from '../controls/notice';
import { Loading } from '../controls/states';
import { countOf } from '../controls/words';
import styles from './wizard.module.css';

const paragraphs = (lines: readonly string[]): ReactNode => lines.map((line) => <p key={line}>{line}</p>);

/** The nodes and racks that a table comes to, or what is wrong with it. */
export function TablePlan({ preview }: { readonly preview: Attempt<TablePreview> | undefined }): ReactNode {
  if (!preview) return <Loading />;
  if (preview.refusal)
    return (
      <div className={styles.listed}>
        <Notice tone="error">{paragraphs(preview.refusal.message.split('\n'))}</Notice>
      </div>
    );
  const { options, racks, notes, warnings } = preview.value;
  const own = rangeOptions(options, 'controlNetwork').map((option) => options[option]);
  return (
    <div className={styles.listed} tabIndex={0} role="group" aria-label="From the table">
      <dl className={styles.plan}>
        <div>
          <dt>Nodes</dt>
          <dd>
            {options.control} control, {options.compute} compute
          </dd>
          {racks.length === 0 && <dd className={styles.quiet}>{own.join(' ')}</dd>}
        </div>
        {racks.map(({ name, size, segments }) => (
          <div key={name ?? ''}>
            <dt>{name === undefined ? 'No rack' : `Rack ${name}`}</dt>
            <dd>{countOf(size, 'node')}</dd>
            <dd className={styles.quiet}>{segments.map(({ cidr }) => cidr).join(' ')}</dd>
          </div>
        ))}
      </dl>
      {warnings.length > 0 && <Notice tone="warning">{paragraphs(warnings)}</Notice>}
      {notes.length > 0 && <Notice>{paragraphs(notes)}</Notice>}
    </div>
  );
}
