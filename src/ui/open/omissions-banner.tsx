import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { omissionsNow } from '../../transfer/carried';
import { Button, IconButton } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Stack } from '../controls/layout';
import { Notice } from '../controls/notice';
import { countOf } from '../controls/words';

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
