import { useMemo } from 'react';
import type { FileOrigin, ListedFile } from '../../project/list-files';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';

export type OpenedFile =
  | { readonly status: 'loading' }
  | { readonly status: 'missing'; readonly file: string }
  | { readonly status: 'open'; readonly file: string; readonly text: string; readonly origin: FileOrigin };

export function useFileList(): readonly ListedFile[] | undefined {
  const { data } = useQuery('fileList', undefined);
  return useMemo(() => (data === undefined ? undefined : (JSON.parse(data) as ListedFile[])), [data]);
}

/** The user's own files are read from the store at once, so that typing never waits for the worker. */
export function useFile(file: string | undefined): OpenedFile {
  const own = useModelStore(({ workspace }) => file && workspace?.model.files.get(file));
  const isElsewhere = file !== undefined && own === undefined;
  const { data } = useQuery('readFile', { file: file ?? '' }, { enabled: isElsewhere });
  if (file === undefined) return { status: 'loading' };
  if (own !== undefined) return { status: 'open', file, text: own, origin: 'own' };
  if (data === undefined) return { status: 'loading' };
  return data && data.origin !== 'own' ? { status: 'open', file, ...data } : { status: 'missing', file };
}
