import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './environment';

// Both were written by version 0.1.0, and stand for what users have. Never write them again.
const folder = join(projectRoot, 'src/store/saving/test-data');

export const format1Zip = () => new Uint8Array(readFileSync(join(folder, 'format-1.zip')));

export const format1Stored = () =>
  JSON.parse(readFileSync(join(folder, 'format-1.json'), 'utf8'), (_, value) =>
    value?.$bytes ? Uint8Array.from(value.$bytes) : value,
  );

/** Writes straight to the database, as another release would have. It also runs in a page. */
export function plantStored({ id, stored }) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('cluster-model-editor');
    request.onerror = () => reject(request.error);
    request.onupgradeneeded = () =>
      ['models', 'parts'].forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => {
      const transaction = request.result.transaction(['models', 'parts'], 'readwrite');
      transaction.objectStore('models').put(stored.header, id);
      for (const [key, value] of stored.parts) transaction.objectStore('parts').put(value, [id, ...key]);
      transaction.oncomplete = () => resolve(request.result.close());
    };
  });
}
