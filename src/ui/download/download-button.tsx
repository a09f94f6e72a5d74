import { Building2, ChevronDown, Download, FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useModelStore } from '../../store/model-store';
import { Button, IconButton } from '../controls/button';
import { ConfirmDialog } from '../controls/dialog';
import { Menu } from '../controls/menu';
import { type TonedText, ToneList } from '../controls/notice';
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

function reasonsOf({ errors, filesWithSecrets, notDeployable }: DownloadQuestion): TonedText[] {
  const reasons = errors
    .slice(0, mostErrorsShown)
    .map(({ message }): TonedText => ({ tone: 'error', text: message }));
  if (notDeployable)
    reasons.push({ tone: 'warning', text: `deploy/ cannot be written. ${notDeployable.split('\n')[0]}` });
  if (filesWithSecrets.length > 0) {
    const others = filesWithSecrets.length - mostErrorsShown;
    const files =
      filesWithSecrets.slice(0, mostErrorsShown).join(', ') +
      (others > 0 ? ` and ${countOf(others, 'other file')}` : '');
    reasons.push({
      tone: 'warning',
      text: `The patch spells out secrets of ${files}: those that changed, or that git needs as the line after a change. Keep it out of mail, tickets and reviews.`,
    });
  }
  return reasons;
}

function Confirmation(question: DownloadQuestion): ReactNode {
  const { errors, goAhead } = question;
  return (
    <ConfirmDialog
      {...headingOf(question)}
      confirmLabel="Download anyway"
      onConfirm={goAhead}
      onClose={() => useDownload.setState({}, true)}
    >
      <ToneList items={reasonsOf(question)} />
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
