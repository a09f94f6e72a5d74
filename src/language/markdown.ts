// Hovers and reports are Markdown, and what goes into them may be the user's text.

export function markdownText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** More backticks than the text has in a row. */
function fenceFor(text: string, shortest: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  const margin = fence.length > 1 || text === '' ? ' ' : '';
  return fence + margin + text.replace(/[\r\n]/g, ' ') + margin + fence;
}

export function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
