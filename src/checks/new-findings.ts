import type { Finding } from '../findings/finding';
import type { Files } from '../reclass/files';
import { groupBy } from '../spec/group-by';

export interface CheckedFiles {
  readonly findings: readonly Finding[];
  readonly files: Files;
}

/** What a finding is known by, wherever its line now stands. */
interface Marks {
  readonly finding: Finding;
  readonly file: string;
  /** Its line, without indentation. */
  readonly source: string;
  /** Its message, without the places that it names. */
  readonly words: string;
}

/** From the strictest. A message may count nodes, a line may be respelt, and a file may be renamed. */
const likenesses: readonly (readonly ('file' | 'source' | 'words')[])[] = [
  ['file', 'source', 'words'],
  ['source', 'words'],
  ['file', 'source'],
  ['words'],
];

function marksOf({ findings, files }: CheckedFiles): Marks[] {
  return [...groupBy(findings, ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = files.get(file)?.split('\n');
    return inFile.map((finding) => ({
      finding,
      file,
      source: lines?.[finding.line - 1]?.trim() ?? finding.id,
      words: finding.message.replace(/\S+\.ya?ml(:\d+)?|\blines? \d+( and \d+)?/g, ''),
    }));
  });
}

/** The findings that were not there before. Each earlier one accounts for at most one, so a copy is new. */
export function newFindings(before: CheckedFiles, after: CheckedFiles): Finding[] {
  let [old, now] = [marksOf(before), marksOf(after)];
  for (const fields of likenesses) {
    const keyOf = (marks: Marks): string =>
      [marks.finding.rule, marks.finding.severity, ...fields.map((field) => marks[field])].join('\n');
    const unmatched = groupBy(old, keyOf);
    now = now.filter((marks) => !unmatched.get(keyOf(marks))?.pop());
    old = [...unmatched.values()].flat();
  }
  const fresh = new Set(now.map(({ finding }) => finding));
  return after.findings.filter((finding) => fresh.has(finding));
}
