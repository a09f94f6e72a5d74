import { parseYaml } from '../yaml/parse';
import { sameValue } from '../yaml/python';

const marker = 'cluster-model: ignore';
const silencer = /(?:^|\s)#.*cluster-model: *ignore +([a-z\d-]+(?: *, *[a-z\d-]+)*)/;

function silences(line: string | undefined, rule: string): boolean {
  return (
    silencer
      .exec(line ?? '')?.[1]
      ?.split(/ *, */)
      .includes(rule) ?? false
  );
}

// Findings come file by file, and a file of declarations may have thousands.
let recent = { text: '', lines: [] as string[] };

/** Whether a comment on the line, or alone on the line above, names the rule. */
export function isSilenced(text: string, line: number, rule: string): boolean {
  if (recent.text !== text) recent = { text, lines: text.includes('cluster-model:') ? text.split('\n') : [] };
  const { lines } = recent;
  const above = lines[line - 2];
  return silences(lines[line - 1], rule) || (/^\s*#/.test(above ?? '') && silences(above, rule));
}

/** The text with such a comment, or undefined where any comment would become part of a value. */
export function withSilencer(text: string, line: number, rule: string): string | undefined {
  const lines = text.split('\n');
  const [, bom = '', content = '', end = ''] =
    /^(\ufeff?)(.*?)[ \t]*(\r?)$/.exec(lines[line - 1] ?? '') ?? [];
  const comment = `# ${marker} ${rule}`;
  const beside = silencer.test(content) ? content.replace(silencer, `$&, ${rule}`) : `${content}  ${comment}`;
  const above = `${/^ */.exec(content)?.[0]}${comment}${end}\n${content}`;
  return [beside, above]
    .map((changed) => lines.with(line - 1, bom + changed + end).join('\n'))
    .find((candidate) => sameValue(parseYaml(candidate).value, parseYaml(text).value));
}
