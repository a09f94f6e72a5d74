import { pickedFolder } from '../../store/folder/picked-folder';
import { aboutServedFolder, servedFolder } from '../../store/folder/served-folder';
import { messageOf } from '../../store/message-of';
import { showCluster } from '../../store/model-store';
import { keepLink } from '../../store/saving/folder-links';
import { listModels } from '../../store/saving/library';
import { navigate } from '../route/route';
import { openModel, showModel, useOpening } from './opening';

function refuse(error: unknown): void {
  useOpening.setState(
    { step: 'refused', title: 'Could not open the folder', reason: messageOf(error) },
    true,
  );
}

export function openPickedFolder(): void {
  globalThis.showDirectoryPicker?.().then(
    (handle) => openModel(() => pickedFolder(handle).read(), { link: { name: handle.name, handle } }),
    (error: Error) => error.name === 'AbortError' || refuse(error),
  );
}

async function openWithToken(token: string): Promise<void> {
  const { id, name, cluster } = await aboutServedFolder(token);
  const link = { name, token };
  const isKnown = (await listModels()).models.some((model) => model.id === id);
  if (!isKnown) return openModel(() => servedFolder(name, token).read(), { link, id, cluster });
  // It may hold edits that were not yet saved in the folder.
  await keepLink(id, link);
  await showModel(id);
  if (cluster) showCluster(cluster);
}

/** Follows the address that `cluster-model serve MODEL` prints, and takes its token out of the history. */
export function openServedFolder(): void {
  const token = /^#\/folder\/([\w-]+)/.exec(location.hash)?.[1];
  if (!token) return;
  navigate({ page: 'start' }, { replace: true });
  openWithToken(token).catch(refuse);
}
