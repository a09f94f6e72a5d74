import { Boxes, Copy, Download, FolderGit2, Pencil, Trash2, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../../store/message-of';
import { deleteModel, duplicateModel, type Listing, renameModel } from '../../store/saving/library';
import { ConfirmDialog } from '../controls/dialog';
import { ActionsMenu } from '../controls/menu';
import { Badge } from '../controls/notice';
import { TextDialog } from '../controls/text-dialog';
import { toast } from '../controls/toast';
import { countOf } from '../controls/words';
import { downloadStored } from '../download/save-file';
import { hrefOf } from '../route/route';
import styles from './recent-models.module.css';

const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function describe(listing: Listing): string {
  if (listing.state === 'unreadable') return listing.reason;
  const { origin, cluster, fileCount } = listing.header;
  return [origin === 'new' ? 'Created here' : 'Opened', cluster, countOf(fileCount, 'file')]
    .filter(Boolean)
    .join(' · ');
}

export function ModelRow({ listing, onChange }: { listing: Listing; onChange: () => void }): ReactNode {
  const { id, name } = listing;
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const finish = (work: Promise<unknown>): undefined =>
    void work.then(onChange, (error: unknown) => toast(messageOf(error), 'error'));

  const isUnreadable = listing.state === 'unreadable';
  const actions = isUnreadable
    ? [{ label: 'Save the stored data', icon: Download, onSelect: () => downloadStored(id) }]
    : [
        { label: 'Rename…', icon: Pencil, onSelect: () => setDialog('rename') },
        { label: 'Duplicate', icon: Copy, onSelect: () => finish(duplicateModel(id)) },
      ];
  const Icon = isUnreadable ? TriangleAlert : listing.header.origin === 'new' ? Boxes : FolderGit2;
  return (
    <li className={styles.row}>
      <span className={styles.emblem}>
        <Icon aria-hidden />
      </span>
      <div className={styles.words}>
        <a href={hrefOf({ page: 'model', modelId: id })}>{name}</a>
        <p>{describe(listing)}</p>
      </div>
      {listing.state === 'saved' ? (
        <time>{timeFormat.format(listing.header.savedAt)}</time>
      ) : (
        <Badge tone="warning">{isUnreadable ? 'Cannot be read' : 'Not saved'}</Badge>
      )}
      <ActionsMenu
        of={name}
        size="medium"
        items={[
          ...actions,
          { label: 'Delete…', icon: Trash2, danger: true, onSelect: () => setDialog('delete') },
        ]}
      />
      {dialog === 'rename' && (
        <TextDialog
          size="small"
          title="Rename the model"
          label="Name"
          help="For this list and the zip. The cluster and its files do not change."
          initial={name}
          input={{ required: true, maxLength: 100 }}
          confirmLabel="Rename"
          onSubmit={(to) => finish(renameModel(id, to))}
          onClose={close}
        />
      )}
      {dialog === 'delete' && (
        <ConfirmDialog
          danger
          title={`Delete ${name}?`}
          description="It is removed from this browser for good. Zips that you have downloaded stay as they are."
          confirmLabel="Delete"
          onConfirm={() => finish(deleteModel(id))}
          onClose={close}
        />
      )}
    </li>
  );
}
