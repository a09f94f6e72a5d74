import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { omissionsNow } from '../../transfer/carried';
import { Button, IconButton } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Stack } from '../controls/layout';
import { Notice } from '../controls/notice';
import { countOf } from '../controls/words';
import { takesLayers } from './opener';
import { addLayers } from './opening';
import { usePickers } from './pickers';

/** Says once that classes/system or classes/service is missing, and takes them. */
export function LayersBanner(): ReactNode {
  const { layers = [], formulas = [] } = useQuery('wantedLayers', undefined).data ?? {};
  const disabled = useModelStore((state) => state.readOnly);
  const [isDismissed, setDismissed] = useState(false);
  const { inputs, pickZip, pickFolder } = usePickers(addLayers);
  if (layers.length + formulas.length === 0 || isDismissed) return null;

  const actions = (
    <>
      <Button size="small" disabled={disabled} onClick={pickZip}>
        Add from a zip
      </Button>
      <Button size="small" disabled={disabled} onClick={pickFolder}>
        Add from a folder
      </Button>
      <IconButton size="small" icon={X} label="Hide this notice" onClick={() => setDismissed(true)} />
      {inputs}
    </>
  );
  return (
    <div {...takesLayers}>
      <Notice banner actions={actions}>
        {layers.length > 0 ? (
          <>
            <strong>This model has no {layers.map((layer) => `classes/${layer}`).join(' or ')}.</strong> Our
            bundled classes stand in, so what rests on them is approximate. They stay out of the download.
          </>
        ) : (
          <>
            <strong>This cluster still lacks {countOf(formulas.length, 'formula')}:</strong>{' '}
            {formulas.join(', ')}. Its pillars are approximate.
          </>
        )}
      </Notice>
    </div>
  );
}

const mostListed = 200;

/** Names the files and links that could not be read, under the paths that they now have. */
export function OmissionsBanner(): ReactNode {
  const workspace = useModelStore((state) =>
    state.workspace?.packaging.omissions[0] ? state.workspace : undefined,
  );
  const [view, setView] = useState<'banner' | 'list' | 'hidden'>('banner');
  const [first, ...others] = workspace ? omissionsNow(workspace) : [];
  if (!first || view === 'hidden') return null;

  const actions = (
    <>
      {others.length > 0 && (
        <Button size="small" onClick={() => setView('list')}>
          Show {others.length} more
        </Button>
      )}
      <IconButton size="small" icon={X} label="Hide this warning" onClick={() => setView('hidden')} />
    </>
  );
  return (
    <Notice banner tone="warning" actions={actions}>
      {first.message} The download keeps it as it is.
      {view === 'list' && (
        <Dialog
          title={`${countOf(others.length + 1, 'file or link', 'files and links')} cannot be read`}
          description="The download keeps each as it is."
          onClose={() => setView('banner')}
        >
          <div tabIndex={0} role="group" aria-label="Causes">
            <Stack>
              {[first, ...others].slice(0, mostListed).map(({ file, message }) => (
                <p key={file}>{message}</p>
              ))}
              {others.length >= mostListed && <p>Only the first {mostListed} are listed.</p>}
            </Stack>
          </div>
        </Dialog>
      )}
    </Notice>
  );
}
