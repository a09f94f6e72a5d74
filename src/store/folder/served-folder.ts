import type { Entry } from '../../transfer/entries';
import { fromWire, toWire } from '../../transfer/folder/wire';
import type { Folder } from './folder';

async function ask<Answer>(token: string, what: string, sent: unknown = null): Promise<Answer> {
  const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: toWire(sent) };
  const [response, text] = await fetch(`folder/${what}`, request)
    .then(async (answer) => [answer, await answer.text()] as const)
    .catch(() => [undefined, ''] as const);
  if (response?.ok) return (fromWire(text) ?? undefined) as Answer;
  if (response?.status === 403 || response?.status === 409) throw new Error(text);
  throw new Error(
    'Nothing serves the folder. Run “cluster-model serve” on it, and open the address that it prints.',
  );
}

export function aboutServedFolder(token: string): Promise<{ id: string; name: string; cluster?: string }> {
  return ask(token, 'about');
}

/** The folder of `cluster-model serve MODEL`. */
export function servedFolder(name: string, token: string): Folder {
  return {
    setsModes: true,
    stamp: () => ask(token, 'stamp'),
    read: async () => ({
      kind: 'entries',
      name,
      entries: new Map(await ask<[string, Entry][]>(token, 'read')),
    }),
    entry: (path) => ask(token, 'entry', path),
    write: (changes) => ask(token, 'write', changes),
  };
}
