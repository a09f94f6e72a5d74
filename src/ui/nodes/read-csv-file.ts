import { csvSizeProblem, decodeCsv, withPlainLineEnds } from '../../transfer/csv/decode-csv';

export const csvFileTypes = '.csv,.tsv,.txt,text/csv,text/plain';

/** A file's text, as a text area would hold it. */
export async function readCsvFile(file: File): Promise<string> {
  const tooLarge = csvSizeProblem(file.size);
  if (tooLarge) throw new Error(tooLarge);
  return withPlainLineEnds(decodeCsv(new Uint8Array(await file.arrayBuffer())));
}
