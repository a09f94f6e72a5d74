import type { ReactNode, Ref } from 'react';
import { csvSizeProblem, decodeCsv, withPlainLineEnds } from '../../transfer/csv/decode-csv';

const csvFileTypes = '.csv,.tsv,.txt,text/csv,text/plain';

/** A file's text, as a text area would hold it. */
export async function readCsvFile(file: File): Promise<string> {
  const tooLarge = csvSizeProblem(file.size);
  if (tooLarge) throw new Error(tooLarge);
  return withPlainLineEnds(decodeCsv(new Uint8Array(await file.arrayBuffer())));
}

interface CsvFileInputProps {
  readonly ref: Ref<HTMLInputElement>;
  readonly onPick: (file: File | undefined) => void;
}

/** Hidden, for a button to click. */
export function CsvFileInput({ ref, onPick }: CsvFileInputProps): ReactNode {
  return (
    <input
      ref={ref}
      hidden
      type="file"
      accept={csvFileTypes}
      onChange={({ target }) => {
        onPick(target.files?.[0]);
        // Or else picking the same file again would be no change.
        target.value = '';
      }}
    />
  );
}
