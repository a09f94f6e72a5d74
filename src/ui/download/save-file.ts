import { messageOf } from '../../store/message-of';
import { storedAsJson } from '../../store/saving/library';
import { toast } from '../controls/toast';
/** A name that every file system takes, and that names no folder. */
export function safeFileName(name: string): string {
  const safe = name.replace(/[\p{C}/\\:*?"<>|]+/gu, '-').replace(/^[\s.-]+/, '');
  return safe || 'model';
}

/** Hands the content to the browser as a download. */
export function saveFile(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = safeFileName(name);
  link.click();
  // The browser may ask where to save before it reads the content.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves out a stored model that this version cannot restore. */
export function downloadStored(id: string): void {
  storedAsJson(id).then(
    (json) => saveFile(`stored-model-${id}.json`, json),
    (error) => toast(`The stored data could not be read: ${messageOf(error)}`, 'error'),
  );
}
