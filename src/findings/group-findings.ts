import { groupBy } from '../spec/group-by';
import type { Finding } from './finding';

/** Findings that say the same of different keys or values. */
export interface FindingGroup {
  readonly id: string;
  /** Each with the words that only it has, which may be none. */
  readonly places: readonly [Place, ...Place[]];
}

interface Place {
  readonly finding: Finding;
  readonly words: readonly string[];
}

/** Two read better as they are. */
const fewestFolded = 3;
/** A key, a parameter, a number, an address or a node's name, without the punctuation after it. */
const particular = /(^\S+(?: \(from \S+\))?|(?<= )[^\s\d_:]*(?:[\d_]|:\S)\S*?(?=[,.;]?(?: |$)))/;

/** Keeps the order in which the causes first come up. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  // The odd parts are the particulars.
  const split = findings.map((finding) => ({ finding, parts: finding.message.split(particular) }));
  const alike = groupBy(
    split,
    ({ finding, parts }) =>
      `${finding.severity} ${finding.rule} ${parts.filter((_, at) => at % 2 === 0).join('…')}`,
  );
  return [...alike].flatMap(([id, all]): FindingGroup[] => {
    if (all.length < fewestFolded)
      return all.map(({ finding }) => ({
        id: finding.id,
        places: [{ finding, words: [] }],
      }));
    const [first, ...others] = all;
    const differs = first.parts.map((part, at) => others.some(({ parts }) => parts[at] !== part));
    const placeOf = ({ finding, parts }: typeof first): Place => ({
      finding,
      words: parts.filter((_, at) => differs[at]),
    });
    return [{ id, places: [placeOf(first), ...others.map(placeOf)] }];
  });
}
