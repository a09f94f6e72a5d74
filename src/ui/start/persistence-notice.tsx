import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { checkPersistence, useMayBeCleared } from '../../store/saving/save-state';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';

const useBanner = create(
  persist(() => ({ isHidden: false }), { name: 'cluster-model-editor.storage-banner' }),
);

/** The banner can be hidden for good. The notice above the list of models stays. */
export function PersistenceNotice({ banner }: { readonly banner?: boolean }): ReactNode {
  const mayBeCleared = useMayBeCleared();
  const { isHidden } = useBanner();
  useEffect(() => void checkPersistence('persisted'), []);
  if (!mayBeCleared || (banner && isHidden)) return null;
  const hide = (): void => void useBanner.setState({ isHidden: true });
  return (
    <Notice
      banner={banner}
      actions={
        banner && <IconButton size="small" icon={X} label="Hide this note on storage" onClick={hide} />
      }
    >
      This browser has not agreed to keep your models, so keep the zip. Safari clears a site after seven days
      without a visit.
    </Notice>
  );
}
