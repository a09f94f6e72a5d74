import { Building2, ChevronDown, Download, FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useModelStore } from '../../store/model-store';
import { Button, IconButton } from '../controls/button';
import { ConfirmDialog } from '../controls/dialog';
import { Menu } from '../controls/menu';
import { ToneIcon } from '../controls/notice';
import { Spinner } from '../controls/states';
import { countOf } from '../controls/words';
import { downloadPatch, type DownloadQuestion, downloadZip, useDownload } from './downloads';
import styles from './download-button.module.css';

const mostErrorsShown = 3;

function headingOf({ errors, notDeployable }: DownloadQuestion): { title: string; description: string } {
  if (errors.length > 0)
    return {
      title: `The model has ${countOf(errors.length, 'error')}`,
      description: 'As it is, it will not resolve, compile or start.',
    };
  if (notDeployable)
    return {
      title: 'The zip will lack deploy/',
      description: 'It will hold the whole model, but not the folder to deploy from.',
    };
  return { title: 'The patch holds secrets', description: 'Anyone who gets it can read them.' };
}

function Confirmation(question: DownloadQuestion): ReactNode {
  const { errors, filesWithSecrets, notDeployable, goAhead } = question;
  const others = filesWithSecrets.length - mostErrorsShown;
  return (
    <ConfirmDialog
      {...headingOf(question)}
      confirmLabel="Download anyway"
      onConfirm={goAhead}
      onClose={() => useDownload.setState({}, true)}
    >
      <ul className={styles.errors}>
        {errors.slice(0, mostErrorsShown).map(({ message }, index) => (
          <li key={index}>
            <ToneIcon tone="error" /> {message}
          </li>
        ))}
        {notDeployable && (
          <li>
            <ToneIcon tone="warning" /> deploy/ cannot be written. {notDeployable.split('\n')[0]}
          </li>
        )}
        {filesWithSecrets.length > 0 && (
          <li>
            <ToneIcon tone="warning" /> The patch spells out secrets of{' '}
            {filesWithSecrets.slice(0, mostErrorsShown).join(', ')}
            {others > 0 && ` and ${countOf(others, 'other file')}`}: those that changed, or that git needs as
            the line after a change. Keep it out of mail, tickets and reviews.
          </li>
        )}
      </ul>
      {errors.length > mostErrorsShown && <p>The Problems panel lists them all.</p>}
    </ConfirmDialog>
  );
}

export function DownloadButton({ variant }: { readonly variant: 'primary' | 'secondary' }): ReactNode {
  const isNew = useModelStore((state) => state.workspace?.origin === 'new');
  const { isBusy, question } = useDownload();
  const items = [
    {
      label: 'Zip for an existing MCP site',
      description: 'Without classes/system and classes/service',
      icon: Building2,
      onSelect: () => void downloadZip('site'),
    },
    {
      label: 'Patch for git apply',
      description: `What has changed since the model was ${isNew ? 'created' : 'opened'}`,
      icon: FileDiff,
      onSelect: () => void downloadPatch(),
    },
  ];
  return (
    <div className={styles.split}>
      <Button variant={variant} onClick={() => void downloadZip()}>
        {isBusy ? <Spinner /> : <Download aria-hidden />} Download zip
      </Button>
      <Menu
        trigger={<IconButton variant={variant} icon={ChevronDown} label="Other downloads" />}
        items={items}
      />
      {question && <Confirmation {...question} />}
    </div>
  );
}
