import { FileUp } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef } from 'react';
import { messageOf } from '../../store/message-of';
import { csvSizeProblem, decodeCsv, withPlainLineEnds } from '../../transfer/csv/decode-csv';
import { Button } from '../controls/button';

export interface CsvReceiver {
  /** Gets the text as a text area would hold it. */
  readonly onRead: (text: string) => void;
  readonly onFailure: (message: string) => void;
}

async function textOf(file: File): Promise<string> {
  const tooLarge = csvSizeProblem(file.size);
  if (tooLarge) throw new Error(tooLarge);
  return withPlainLineEnds(decodeCsv(new Uint8Array(await file.arrayBuffer())));
}

function read(file: File, { onRead, onFailure }: CsvReceiver): void {
  textOf(file).then(onRead, (error: unknown) =>
    onFailure(`${file.name} cannot be read. ${messageOf(error)}`),
  );
}

/** Makes an element take a CSV file that is dropped on it. */
export function csvDropProps(receiver: CsvReceiver): ComponentProps<'div'> {
  return {
    onDragOver: (event) => event.preventDefault(),
    onDrop(event) {
      const [file] = event.dataTransfer.files;
      if (!file) return;
      event.preventDefault();
      read(file, receiver);
    },
  };
}

export function CsvFileButton(receiver: CsvReceiver): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={FileUp} onClick={() => picker.current?.click()}>
        Choose a CSV file…
      </Button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".csv,.tsv,.txt,text/csv,text/plain"
        onChange={({ target }) => {
          if (target.files?.[0]) read(target.files[0], receiver);
          // Or else picking the same file again would be no change.
          target.value = '';
        }}
      />
    </>
  );
}
