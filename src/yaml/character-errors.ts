import type { Range, YamlError } from './source';

/** Where the rules for characters are looser, each in the order of the text. */
export interface LooseRanges {
  /** Scalars and flow collections, in which a line may start with a tab. */
  readonly tabs: Range[];
  readonly quoted: Range[];
}

// eslint-disable-next-line no-control-regex
const forbidden = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]|(?<=\n)\ufeff/;
const leadingTab = /^\ufeff?(?: *[-?:](?=[ \t]))* *\t/gm;

/** Characters that the `yaml` package lets pass and PyYAML refuses, or reads in another way. */
export function characterErrors(text: string, loose: LooseRanges): YamlError[] {
  const errors: YamlError[] = [];
  const report = (start: number | undefined, code: string, describe: (name: string) => string): void => {
    if (start === undefined) return;
    const name = `U+${text.charCodeAt(start).toString(16).toUpperCase().padStart(4, '0')}`;
    errors.push({ code, message: describe(name), start, end: start + 1 });
  };

  report(
    forbidden.exec(text)?.index,
    'bad-character',
    (name) => `YAML does not allow the character ${name}.`,
  );

  const tabs = Array.from(text.matchAll(leadingTab), (found) => found.index + found[0].length - 1);
  report(
    firstOutside(tabs, loose.tabs),
    'tab-as-indent',
    () => 'YAML does not allow a tab here. Use spaces.',
  );

  // These end a line for PyYAML. That changes nothing only between other characters inside quotes.
  const separators = Array.from(text.matchAll(/[\u2028\u2029]/g), (found) => found.index);
  report(
    separators.find((at) => /\s/.test(text.charAt(at - 1) + text.charAt(at + 1))) ??
      firstOutside(separators, loose.quoted),
    'unsupported',
    (name) => `The line separator ${name} is not supported here. Remove it, or escape it in double quotes.`,
  );
  return errors;
}

function firstOutside(offsets: readonly number[], ranges: readonly Range[]): number | undefined {
  let index = 0;
  return offsets.find((offset) => {
    while ((ranges[index]?.end ?? Infinity) <= offset) index++;
    return offset < (ranges[index]?.start ?? Infinity);
  });
}
