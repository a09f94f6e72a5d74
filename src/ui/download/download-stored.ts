import { messageOf } from '../../store/message-of';
import { storedAsJson } from '../../store/saving/stored-json';
import { toast } from '../controls/toast';
import { saveFile } from './save-file';

/** Saves out a stored model that this version cannot restore. */
export function downloadStored(id: string): void {
  storedAsJson(id).then(
    (json) => saveFile(`stored-model-${id}.json`, json),
    (error) => toast(`The stored data could not be read: ${messageOf(error)}`, 'error'),
  );
}
