import type { Finding } from '../findings/finding';
import { type FindingGroup, groupFindings } from '../findings/group-findings';
import { groupBy } from '../spec/group-by';

export function findingLine({ file, line, severity, message, rule }: Finding): string {
  return `${file}:${line}: ${severity}: ${message} [${rule}]\n`;
}

function folded({ places: [first, ...others] }: FindingGroup): string {
  const lineOf = ({ finding, words }: typeof first): string =>
    `:${finding.line}${words.length > 0 ? ` (${words.join(', ')})` : ''}`;
  const files = [...groupBy(others, ({ finding }) => finding.file)].map(
    ([file, places]) => `    ${file}${places.map(lineOf).join(', ')}\n`,
  );
  return `${findingLine(first.finding)}  The same in ${others.length} more places:\n${files.join('')}`;
}

/** Each error has its line. A warning that repeats has one, with the other places indented under it. */
export function groupedText(findings: readonly Finding[]): string {
  return groupFindings(findings)
    .flatMap((group) =>
      group.places.length > 1 && group.places[0].finding.severity === 'warning'
        ? folded(group)
        : group.places.map(({ finding }) => findingLine(finding)),
    )
    .join('');
}
