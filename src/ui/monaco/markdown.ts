// Monaco's hovers are Markdown, and what goes into them may be the user's text.

export function markdownText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

function fenceFor(text: string, shortest: number): string {
  return '`'.repeat(Math.max(shortest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

export function markdownCode(text: string): string {
  const fence = fenceFor(text, 1);
  return `${fence} ${text.replace(/[\r\n]/g, ' ')} ${fence}`;
}

export function markdownYaml(text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}yaml\n${text}\n${fence}`;
}
